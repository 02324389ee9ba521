// SPDX-License-Identifier: LGPL-2.1-or-later
/* Opens an image's files, and chooses where its symbols come from. */
#include <errno.h>

#include "image/plt.h"
#include "image/private.h"
#include "image/text_symbols.h"

static void warn_refused(struct loaded_image *image, const char *name)
{
	if (image->found == FILE_DIFFERS)
		images_warn(
			image->images,
			"%s is not the file that was recorded (its %s differs), so it is not used",
			name, image->image.key.file.id.size ? "build id" : "architecture");
	else if (image->found == FILE_UNPROVEN)
		images_warn(
			image->images,
			"%s is not used: the recording is from another system, and has no build "
			"id for it; --symfs / uses this host's files regardless",
			name);
	else if (image->found == FILE_NEWER)
		images_warn(
			image->images,
			"%s is not used: it is newer than the recording, which has no build id for it; --symfs / uses it regardless",
			name);
}

void image_search(struct loaded_image *image)
{
	const struct search *search = &image->images->search;
	const struct image_key *key = &image->image.key;

	if (image->searched)
		return;
	image->found = FILE_MISSING;
	errno = 0;
	if (key->kind == IMAGE_FILE || key->kind == IMAGE_MODULE) {
		image->found = search_binary(search, &key->file, &image->binary);
		warn_refused(image, key->file.path);
	} else if (key->kind == IMAGE_KERNEL) {
		image->found = search_vmlinux(search, &key->file.id, &image->binary);
		warn_refused(image, search->vmlinux);
	} else if (key->kind == IMAGE_VDSO && search_vdso(search, &key->file.id, &image->binary)) {
		/* The host's own is no use to a 32-bit process. */
		if (key->file.id.size || same_string(key->file.path, "[vdso]"))
			image->found = FILE_FOUND;
		else
			elf_close(&image->binary);
	}
	/* Otherwise a file that could not be opened for lack of memory would pass for missing. */
	image->images->out_of_memory |= errno == ENOMEM;
	image->searched = true;
}

void image_search_debug(struct loaded_image *image)
{
	image_search(image);
	if (!image->debug_searched && image->binary.elf &&
	    !elf_has_section(&image->binary, ".debug_info"))
		search_debug_file(&image->images->search, image->image.key.file.path,
				  &image->binary, &image->debug);
	image->debug_searched = true;
}

static bool has_symtab(const struct elf_file *file)
{
	GElf_Shdr header;

	return elf_section_of_type(file, SHT_SYMTAB, &header);
}

/* .gnu_debugdata is a compressed ELF file with the symbols that .dynsym lacks. */
static bool add_stripped_symbols(struct loaded_image *image)
{
	const struct elf_file *binary = &image->binary;
	GElf_Shdr header;

	if (elf_section_named(binary, ".gnu_debugdata", &header) &&
	    elf_open_bytes(&image->debugdata, binary->path, elf_section_bytes(binary, &header)) &&
	    !elf_add_symbols(&image->own_symbols, &image->debugdata, SHT_SYMTAB, binary))
		return false;
	return elf_add_symbols(&image->own_symbols, binary, SHT_DYNSYM, binary);
}

static bool load_elf_symbols(struct loaded_image *image)
{
	struct symbols *symbols = &image->own_symbols;
	const struct elf_file *binary = &image->binary;
	bool ok;

	image_search_debug(image);
	if (!binary->elf)
		return true;
	if (has_symtab(&image->debug))
		ok = elf_add_symbols(symbols, &image->debug, SHT_SYMTAB, binary);
	else if (has_symtab(binary))
		ok = elf_add_symbols(symbols, binary, SHT_SYMTAB, binary);
	else
		ok = add_stripped_symbols(image);
	return ok && symbols_sort(symbols) && elf_add_plt_symbols(symbols, binary);
}

static bool warn_of_text(struct images *images, int result, const struct pp_error *error)
{
	if (result < 0 && error->kind == PP_ERROR_MEMORY)
		return false;
	if (result < 0)
		images_warn(images, "%s", error->message);
	return true;
}

/* With the kallsyms lock held. */
static bool load_kallsyms(struct images *images)
{
	struct pp_error error;

	if (images->kallsyms_read)
		return true;
	images->kallsyms_read = true;
	if (!images->kallsyms_given &&
	    !search_kallsyms(&images->search, &images->kernel.file.id, &images->kallsyms))
		return true;
	return warn_of_text(images,
			    read_kallsyms(&images->kallsyms, &images->kernel_symbols,
					  &images->module_symbols, &error),
			    &error);
}

/* The kernel is placed anew at each boot, so symbols from another are shifted to fit an anchor. */
u64 kernel_shift(struct images *images, const struct symbols *symbols, const struct image_key *key)
{
	const struct symbol *anchor;

	if (!key->address || !key->anchor || !symbols->all.count)
		return 0;
	anchor = symbols_named(symbols, key->anchor);
	if (!anchor)
		images_warn(images, "the kernel's symbols lack %s, so they may be misplaced",
			    key->anchor);
	return anchor ? anchor->start - key->address : 0;
}

static bool load_kernel_symbols(struct loaded_image *image)
{
	struct images *images = image->images;
	const struct image_key *key = &image->image.key;
	bool is_kernel = key->kind == IMAGE_KERNEL;
	bool ok = (is_kernel && images->kallsyms_given) || load_elf_symbols(image);

	if (image->own_symbols.all.count) {
		image->bias = is_kernel ? kernel_shift(images, &image->own_symbols, key) : 0;
		return ok;
	}
	pthread_mutex_lock(&images->kallsyms_lock);
	ok &= load_kallsyms(images);
	image->shared_symbols = is_kernel ? &images->kernel_symbols : &images->module_symbols;
	image->bias = is_kernel ? kernel_shift(images, image->shared_symbols, key) : key->address;
	if (!is_kernel && images->module_symbols.all.count &&
	    kernel_shift(images, &images->kernel_symbols, &images->kernel))
		images_warn(
			images,
			"the kernel's symbols are from another boot, so names in modules may be wrong");
	pthread_mutex_unlock(&images->kallsyms_lock);
	return ok;
}

void image_load_symbols(struct loaded_image *image)
{
	const struct image_key *key = &image->image.key;
	struct pp_error error;
	bool ok = true;

	if (image->symbols_loaded)
		return;
	switch (key->kind) {
	case IMAGE_FILE:
	case IMAGE_VDSO:
		ok = load_elf_symbols(image);
		break;
	case IMAGE_KERNEL:
	case IMAGE_MODULE:
		ok = load_kernel_symbols(image);
		break;
	case IMAGE_JIT:
		if (search_perf_map(&image->images->search, key->file.path, &image->perf_map))
			ok = warn_of_text(image->images,
					  read_perf_map(&image->perf_map, &image->own_symbols,
							&error),
					  &error);
		break;
	case IMAGE_KERNEL_CODE:
		ok = symbols_add(&image->own_symbols, key->address, 0, UINT64_MAX, BINDING_GLOBAL,
				 image->image.name) &&
		     symbols_sort(&image->own_symbols);
		break;
	case IMAGE_MEMORY:
		break;
	}
	if (!ok) {
		image->own_symbols.all.count = 0;
		image->images->out_of_memory = true;
	}
	image->symbols_loaded = true;
}
