// SPDX-License-Identifier: LGPL-2.1-or-later
/* Makes the parts of an image when they are first needed, and holds the locks for them. */
#include "image/image.h"

#include "base/thread.h"
#include "image/commons.h"
#include "image/rules.h"
#include "image/source.h"

/* Once a part's bit is set, the members that are named here can be read without a lock. */
enum part {
	PART_BINARY = 1 << 0, /* files.binary and files.found */
	PART_NAMES = 1 << 1, /* names, but for what symbols.h says */
	PART_DEBUG_INFO = 1 << 2, /* whether debug_info has DWARF */
	PART_LAYOUT = 1 << 3, /* layout and vmlinux_shift */
	PART_KCORE = 1 << 4,
};

/* Locks are taken in this order: rules_lock, lock, then those of the commons. */
struct loaded_image {
	struct image image;
	struct image_commons *commons;

	pthread_mutex_t lock; /* for all that calls libelf */
	atomic_uint parts;
	struct image_files files;
	struct image_names names;
	struct module_layout layout;
	u64 vmlinux_shift;
	struct elf_file kcore;
	struct debug_info *debug_info; /* NULL without DWARF */
	struct source source;
	struct hash locations; /* by offset */

	pthread_mutex_t rules_lock;
	struct rules rules;
};

static struct loaded_image *loaded(struct image *image)
{
	return (struct loaded_image *)image;
}

static bool has_memory(struct loaded_image *image, bool succeeded)
{
	return warnings_check_memory(&image->commons->warnings, succeeded);
}

static void make_debug_info(struct loaded_image *image)
{
	struct debug_info *info = malloc(sizeof(*info));

	if (!info) {
		has_memory(image, false);
		return;
	}
	debug_info_open(info, &image->files, image->commons->lines);
	if (!info->dwarf) {
		debug_info_close(info);
		free(info);
		return;
	}
	image->debug_info = info;
	image->source = (struct source){ .info = info,
					 .files = &image->files,
					 .lines = image->commons->lines };
}

static void make_layout(struct loaded_image *image)
{
	const struct elf_file *binary = files_binary(&image->files);

	if (binary && image->image.key.kind == IMAGE_KERNEL)
		image->vmlinux_shift = vmlinux_shift(&image->files);
	else if (binary)
		has_memory(image, module_lay_out(&image->layout, binary));
}

/* As in perf, --kallsyms also names the kcore beside that file, whose names are loaded by now. */
static void open_kcore(struct loaded_image *image)
{
	struct image_commons *commons = image->commons;
	struct path path;

	if (commons->kcore && elf_open(&image->kcore, commons->kcore))
		return;
	if (!commons->kallsyms.given || !kcore_beside(&path, commons->kallsyms.lines.path))
		return;
	if (image->names.bias)
		warnings_add(&commons->warnings, "%s is from another boot, so it is not used",
			     path.text);
	else
		elf_open(&image->kcore, path.text);
}

static void make_part(struct loaded_image *image, enum part part)
{
	struct image_commons *commons = image->commons;

	switch (part) {
	case PART_BINARY:
		files_binary(&image->files);
		break;
	case PART_NAMES:
		names_load(&image->names, &image->files, &commons->kallsyms, image->image.name);
		break;
	case PART_DEBUG_INFO:
		make_debug_info(image);
		break;
	case PART_LAYOUT:
		make_layout(image);
		break;
	case PART_KCORE:
		open_kcore(image);
		break;
	}
}

static inline void need(struct loaded_image *image, enum part part)
{
	if (image->parts & part)
		return;
	pthread_mutex_lock(&image->lock);
	if (!(image->parts & part))
		make_part(image, part);
	image->parts |= part;
	pthread_mutex_unlock(&image->lock);
}

const struct elf_file *image_binary(struct image *handle, enum search_result *why)
{
	struct loaded_image *image = loaded(handle);

	need(image, PART_BINARY);
	*why = image->files.found;
	return image->files.binary.elf ? &image->files.binary : NULL;
}

const struct elf_file *image_debug_file(struct image *handle)
{
	struct loaded_image *image = loaded(handle);
	const struct elf_file *debug;

	pthread_mutex_lock(&image->lock);
	debug = files_debug(&image->files);
	pthread_mutex_unlock(&image->lock);
	return debug;
}

static const struct symbol *find_symbol(struct symbols *symbols, pthread_mutex_t *lock, u64 address)
{
	const struct symbol *symbol;

	if (symbols_recall(symbols, address, &symbol))
		return symbol;
	lock_eagerly(lock);
	symbol = symbols_find(symbols, address);
	pthread_mutex_unlock(lock);
	return symbol;
}

static const struct symbol *symbol_at(struct loaded_image *image, u64 address)
{
	struct image_names *names = &image->names;
	const struct symbol *symbol;

	if (!names->listed)
		return find_symbol(&names->own, &image->lock, address);
	symbol = find_symbol(names->listed, &image->commons->kallsyms.lock, address);
	/* The last symbol of the module before does not reach into this one. */
	if (symbol && image->image.key.kind == IMAGE_MODULE && symbol->start < names->bias)
		return NULL;
	return symbol;
}

static bool has_segments(const struct image *image)
{
	return image->key.kind == IMAGE_FILE || image->key.kind == IMAGE_VDSO;
}

/* Also gives the address that the symbols have for it. */
static const struct symbol *symbol_at_offset(struct loaded_image *image, u64 offset, u64 *address)
{
	need(image, PART_NAMES);
	*address = offset + image->names.bias;
	if (has_segments(&image->image) && !elf_address(&image->files.binary, offset, address))
		return NULL;
	return symbol_at(image, *address);
}

void image_place(struct image *image, u64 offset, struct place *place)
{
	u64 address;
	const struct symbol *symbol = symbol_at_offset(loaded(image), offset, &address);

	*place = (struct place){ 0 };
	if (symbol)
		*place = (struct place){ .name = symbol->name,
					 .name_length = symbol->name_length,
					 .offset = address - symbol->start + symbol->skipped,
					 .size = symbol->end - symbol->start + symbol->skipped };
}

bool image_code_mode(struct image *image, u64 offset, unsigned int *mode)
{
	u64 address;
	const struct symbol *symbol = symbol_at_offset(loaded(image), offset, &address);

	*mode = symbol ? symbol->mode & ~FUNCTION_MODE : 0;
	return symbol && symbol->mode;
}

bool image_names_any(struct image *jit, u64 start, u64 end)
{
	need(loaded(jit), PART_NAMES);
	return symbols_overlap(&loaded(jit)->names.own, start, end);
}

/* The address that the DWARF has for it. With the lock held, and the layout made. */
static bool debug_address(struct loaded_image *image, u64 offset, u64 *address)
{
	if (image->image.key.kind == IMAGE_MODULE)
		return debug_info_module_address(image->debug_info, offset, address);
	if (has_segments(&image->image))
		return elf_address(&image->files.binary, offset, address);
	*address = offset + image->vmlinux_shift;
	return true;
}

const struct source_location *image_source(struct image *handle, u64 offset)
{
	static const struct source_location unknown;
	struct loaded_image *image = loaded(handle);
	const struct source_location *location;
	u64 address;

	need(image, PART_DEBUG_INFO);
	if (!image->debug_info)
		return &unknown;
	need(image, PART_LAYOUT);
	pthread_mutex_lock(&image->lock);
	location = hash_get(&image->locations, offset);
	if (!location) {
		if (debug_address(image, offset, &address))
			location = source_find(&image->source, address);
		if (!location)
			location = &unknown;
		has_memory(image, hash_add(&image->locations, offset, (void *)location));
	}
	pthread_mutex_unlock(&image->lock);
	return location;
}

const struct rule *image_rule(struct image *handle, u64 offset, bool exact)
{
	struct loaded_image *image = loaded(handle);
	const struct rule *rule;

	lock_eagerly(&image->rules_lock);
	if (!image->rules.warnings) {
		pthread_mutex_lock(&image->lock);
		rules_open(&image->rules, &image->files);
		pthread_mutex_unlock(&image->lock);
	}
	rule = rules_at(&image->rules, offset, exact);
	pthread_mutex_unlock(&image->rules_lock);
	return rule;
}

static struct bytes bytes_from(struct bytes bytes, u64 offset)
{
	if (offset >= bytes.size)
		return (struct bytes){ 0 };
	return (struct bytes){ .data = bytes.data + offset, .size = bytes.size - (size_t)offset };
}

struct bytes image_code(struct image *handle, u64 offset)
{
	struct loaded_image *image = loaded(handle);
	const struct module_section *section;

	if (handle->key.kind != IMAGE_MODULE) {
		need(image, PART_BINARY);
		return bytes_from(image->files.binary.bytes, offset);
	}
	need(image, PART_LAYOUT);
	section = module_section_at(&image->layout, offset);
	return section ? bytes_from(section->bytes, offset - section->start) : (struct bytes){ 0 };
}

static struct bytes bytes_at_address(const struct elf_file *file, u64 address)
{
	struct code code;

	if (!elf_code(file, address, &code))
		return (struct bytes){ 0 };
	return bytes_from(code.bytes, address - code.start);
}

const struct elf_file *image_kernel_file(struct image *kernel)
{
	struct loaded_image *image = loaded(kernel);
	enum search_result why;

	if (image->commons->kallsyms.given)
		need(image, PART_NAMES);
	need(image, PART_KCORE);
	return image->kcore.elf ? &image->kcore : image_binary(kernel, &why);
}

struct bytes image_kernel_code(struct image *kernel, u64 address)
{
	struct loaded_image *image = loaded(kernel);
	const struct elf_file *file = image_kernel_file(kernel);

	if (!file)
		return (struct bytes){ 0 };
	if (file == &image->kcore)
		return bytes_at_address(file, address);
	need(image, PART_LAYOUT);
	return bytes_at_address(file, address + image->vmlinux_shift);
}

void image_count_loss(struct image *image, const char *loss)
{
	warnings_count(&loaded(image)->commons->warnings, image->name, "%s", loss);
}

struct image *image_new(struct image_commons *commons, const struct image *identity)
{
	struct loaded_image *image = calloc(1, sizeof(*image));

	if (!image)
		return NULL;
	image->image = *identity;
	image->commons = commons;
	image->files.key = &image->image.key;
	image->files.search = &commons->search;
	image->files.warnings = &commons->warnings;
	/* They are mostly held for a few microseconds, which is less than it takes to sleep. */
	image->lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
	image->rules_lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
	return &image->image;
}

void image_free(struct image *handle)
{
	struct loaded_image *image = loaded(handle);

	rules_close(&image->rules);
	hash_free(&image->locations);
	source_free(&image->source);
	if (image->debug_info)
		debug_info_close(image->debug_info);
	free(image->debug_info);
	module_layout_free(&image->layout);
	elf_close(&image->kcore);
	names_free(&image->names);
	files_close(&image->files);
	pthread_mutex_destroy(&image->lock);
	pthread_mutex_destroy(&image->rules_lock);
	free(image);
}
