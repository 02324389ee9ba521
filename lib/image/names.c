// SPDX-License-Identifier: LGPL-2.1-or-later
#include "image/names.h"

#include "image/plt.h"
#include "image/text_symbols.h"

void kallsyms_free(struct kallsyms *kallsyms)
{
	lines_close(&kallsyms->lines);
	symbols_free(&kallsyms->of_kernel);
	symbols_free(&kallsyms->of_modules);
	pthread_mutex_destroy(&kallsyms->lock);
}

/* The debug file or the binary, whichever has the full table; or NULL. */
static const struct elf_file *file_with_symtab(struct image_files *files)
{
	const struct elf_file *binary = files_binary(files), *debug = files_debug(files);
	GElf_Shdr header;

	if (debug && elf_section_of_type(debug, SHT_SYMTAB, &header))
		return debug;
	return binary && elf_section_of_type(binary, SHT_SYMTAB, &header) ? binary : NULL;
}

/* .gnu_debugdata is a compressed ELF file with the symbols that .dynsym lacks. */
static bool add_stripped_symbols(struct image_names *names, struct image_files *files)
{
	const struct elf_file *binary = &files->binary;
	GElf_Shdr header;

	if (elf_section_named(binary, ".gnu_debugdata", &header) && header.sh_type != SHT_NOBITS) {
		if (!elf_open_bytes(&names->debugdata, binary->path,
				    elf_section_bytes(binary, &header)))
			warnings_add(files->warnings,
				     "%s: names are missing, as .gnu_debugdata cannot be unpacked",
				     binary->path);
		else if (!elf_add_symbols(&names->own, &names->debugdata, SHT_SYMTAB, binary))
			return false;
	}
	return elf_add_symbols(&names->own, binary, SHT_DYNSYM, binary);
}

static bool load_elf_symbols(struct image_names *names, struct image_files *files)
{
	const struct elf_file *binary = files_binary(files);
	const struct elf_file *full = file_with_symtab(files);
	bool ok;

	if (!binary)
		return true;
	if (full)
		ok = elf_add_symbols(&names->own, full, SHT_SYMTAB, binary);
	else
		ok = add_stripped_symbols(names, files);
	return ok && symbols_sort(&names->own) && elf_add_plt_symbols(&names->own, binary);
}

/* False when memory has run out. */
static bool warn_of_text(struct image_files *files, int result, const struct pp_error *error)
{
	if (result < 0 && error->kind == PP_ERROR_MEMORY)
		return false;
	if (result < 0)
		warnings_add(files->warnings, "%s", error->message);
	return true;
}

/* With its lock held. */
static bool read_kallsyms_once(struct kallsyms *kallsyms, struct image_files *files)
{
	const struct image_key *kernel = &kallsyms->kernel;
	struct pp_error error;
	int result;

	if (kallsyms->read)
		return true;
	kallsyms->read = true;
	if (!kallsyms->given && !search_kallsyms(files->search, &kernel->file.id, kernel->anchor,
						 kernel->address, &kallsyms->lines))
		return true;
	result = read_kallsyms(&kallsyms->lines, &kallsyms->of_kernel, &kallsyms->of_modules,
			       &error);
	return warn_of_text(files, result, &error);
}

/* The kernel is placed anew at each boot, so symbols from another are shifted to fit an anchor. */
static u64 kernel_shift(struct warnings *warnings, const struct symbols *symbols,
			const struct image_key *kernel)
{
	const struct symbol *anchor;

	if (!kernel->address || !kernel->anchor || !symbols->all.count)
		return 0;
	anchor = symbols_named(symbols, kernel->anchor);
	if (anchor)
		return anchor->start - kernel->address;
	warnings_add(warnings, "the kernel's symbols lack %s, so they may be misplaced",
		     kernel->anchor);
	return 0;
}

u64 vmlinux_shift(struct image_files *files)
{
	const struct elf_file *full = file_with_symtab(files);
	struct symbols symbols = { 0 };
	u64 shift;

	if (full)
		warnings_check_memory(files->warnings,
				      elf_add_symbols(&symbols, full, SHT_SYMTAB, &files->binary));
	shift = kernel_shift(files->warnings, &symbols, files->key);
	symbols_free(&symbols);
	return shift;
}

static bool use_kallsyms(struct image_names *names, struct image_files *files,
			 struct kallsyms *kallsyms)
{
	const struct image_key *key = files->key;
	bool ok;

	pthread_mutex_lock(&kallsyms->lock);
	ok = read_kallsyms_once(kallsyms, files);
	if (key->kind == IMAGE_KERNEL) {
		names->listed = &kallsyms->of_kernel;
		names->bias = kernel_shift(files->warnings, names->listed, key);
	} else {
		names->listed = &kallsyms->of_modules;
		names->bias = key->address;
		if (names->listed->all.count &&
		    kernel_shift(files->warnings, &kallsyms->of_kernel, &kallsyms->kernel))
			warnings_add(files->warnings, "the kernel's symbols are from another boot, "
						      "so names in modules may be wrong");
	}
	pthread_mutex_unlock(&kallsyms->lock);
	return ok;
}

static bool load_kernel_symbols(struct image_names *names, struct image_files *files,
				struct kallsyms *kallsyms)
{
	bool is_kernel = files->key->kind == IMAGE_KERNEL;

	if (is_kernel && kallsyms->given)
		return use_kallsyms(names, files, kallsyms);
	if (!load_elf_symbols(names, files))
		return false;
	if (!names->own.all.count)
		return use_kallsyms(names, files, kallsyms);
	if (is_kernel)
		names->bias = kernel_shift(files->warnings, &names->own, files->key);
	return true;
}

static bool load_jit_symbols(struct image_names *names, struct image_files *files)
{
	const struct wanted_file *wanted = &files->key->file;
	struct jit_code code = { 0 };
	struct pp_error error;
	bool ok;

	if (!search_perf_map(files->search, wanted, &names->perf_map))
		return true;
	ok = warn_of_text(files, read_perf_map(&names->perf_map, &code, &error), &error) &&
	     jit_code_to_symbols(&code, &names->own);
	if (code.nr_replaced)
		warnings_add(files->warnings,
			     "%s: functions that took the place of others, whose samples get "
			     "their names too: %zu",
			     wanted->path, code.nr_replaced);
	jit_code_free(&code);
	return ok;
}

void names_load(struct image_names *names, struct image_files *files, struct kallsyms *kallsyms,
		const char *name)
{
	const struct image_key *key = files->key;
	bool ok = true;

	switch (key->kind) {
	case IMAGE_FILE:
	case IMAGE_VDSO:
		ok = load_elf_symbols(names, files);
		break;
	case IMAGE_KERNEL:
	case IMAGE_MODULE:
		ok = load_kernel_symbols(names, files, kallsyms);
		break;
	case IMAGE_JIT:
		ok = load_jit_symbols(names, files);
		break;
	case IMAGE_KERNEL_CODE:
		ok = symbols_add(&names->own, key->address, 0, UINT64_MAX, BINDING_GLOBAL, name) &&
		     symbols_sort(&names->own);
		break;
	case IMAGE_MEMORY:
		break;
	}
	if (!warnings_check_memory(files->warnings, ok))
		names->own.all.count = 0;
}

void names_free(struct image_names *names)
{
	symbols_free(&names->own);
	elf_close(&names->debugdata);
	lines_close(&names->perf_map);
}
