// SPDX-License-Identifier: LGPL-2.1-or-later
/* Questions about one image, and the tables of their answers. */
#include <elfutils/libdwelf.h>

#include "image/private.h"

const struct elf_file *image_binary(struct image *handle, enum search_result *why)
{
	struct loaded_image *image = loaded(handle);

	if (!image->searched) {
		pthread_mutex_lock(&image->lock);
		image_search(image);
		pthread_mutex_unlock(&image->lock);
	}
	*why = image->found;
	return image->binary.elf ? &image->binary : NULL;
}

const struct elf_file *image_debug_file(struct image *handle)
{
	struct loaded_image *image = loaded(handle);

	pthread_mutex_lock(&image->lock);
	image_search_debug(image);
	pthread_mutex_unlock(&image->lock);
	return image->debug.elf ? &image->debug : NULL;
}

/* libdw unpacks every debug section as it opens a file, so this is put off until one is needed. */
static Dwarf *open_dwarf_with(struct loaded_image *image, const char *section,
			      const struct elf_file **file)
{
	char packed_name[32];

	snprintf(packed_name, sizeof(packed_name), ".z%s", section + 1);
	image_search_debug(image);
	for (int separate = 0; separate < 2; separate++) {
		*file = separate ? &image->debug : &image->binary;
		if (!(*file)->relocatable &&
		    (elf_has_section(*file, section) || elf_has_section(*file, packed_name)))
			return dwarf_begin_elf((*file)->elf, DWARF_C_READ, NULL);
	}
	return NULL;
}

static void open_source(struct loaded_image *image)
{
	const struct elf_file *file;
	struct build_id id;
	const char *name;
	const void *bytes;
	ssize_t size;

	image->dwarf_opened = true;
	image->source.dwarf = open_dwarf_with(image, ".debug_info", &file);
	if (!image->source.dwarf)
		return;
	size = dwelf_dwarf_gnu_debugaltlink(image->source.dwarf, &name, &bytes);
	id = build_id_from(bytes, size > 0 ? (size_t)size : 0);
	if (id.size && search_common_file(&image->images->search, file, name, &id, &image->common))
		image->common_dwarf = dwarf_begin_elf(image->common.elf, DWARF_C_READ, NULL);
	if (image->common_dwarf)
		dwarf_setalt(image->source.dwarf, image->common_dwarf);
}

static void fill_place(struct loaded_image *image, u64 offset, struct place *place)
{
	enum image_kind kind = image->image.key.kind;
	bool is_user_file = kind == IMAGE_FILE || kind == IMAGE_VDSO;
	u64 address;

	image_load_symbols(image);
	address = offset + image->bias;
	if (is_user_file && !elf_address(&image->binary, offset, &address))
		return;
	if (image->shared_symbols) {
		pthread_mutex_lock(&image->images->kallsyms_lock);
		place->symbol = symbols_find(image->shared_symbols, address);
		pthread_mutex_unlock(&image->images->kallsyms_lock);
		/* The last symbol of the module before does not reach into this one. */
		if (place->symbol && kind == IMAGE_MODULE && place->symbol->start < image->bias)
			place->symbol = NULL;
	} else {
		place->symbol = symbols_find(&image->own_symbols, address);
	}
	if (place->symbol) {
		place->offset = address - place->symbol->start;
		place->name_length = strlen(place->symbol->name);
	}
	if (!image->images->with_source || image->shared_symbols)
		return;
	if (!image->dwarf_opened)
		open_source(image);
	place->source = source_find(&image->source, address);
}

const struct place *image_place(struct image *handle, u64 offset)
{
	static const struct place nowhere;
	struct loaded_image *image = loaded(handle);
	struct place *place;

	if (handle->key.kind == IMAGE_MEMORY)
		return &nowhere;
	pthread_mutex_lock(&image->lock);
	place = hash_get(&image->places, offset);
	if (!place) {
		place = arena_alloc(&image->arena, sizeof(*place));
		if (place && hash_add(&image->places, offset, place))
			fill_place(image, offset, place);
		else
			image->images->out_of_memory = true;
	}
	pthread_mutex_unlock(&image->lock);
	return place ? place : &nowhere;
}

static void open_cfi(struct loaded_image *image)
{
	const struct elf_file *file;

	image->cfi_opened = true;
	pthread_mutex_lock(&image->lock);
	if (!cfi_open(&image->cfi, &image->binary, image->image.key.kind == IMAGE_VDSO))
		image->images->out_of_memory = true;
	/* A Dwarf of its own, since the other is used under the other lock. */
	image->frame_dwarf = open_dwarf_with(image, ".debug_frame", &file);
	if (image->frame_dwarf)
		image->cfi.debug_frame = dwarf_getcfi(image->frame_dwarf);
	pthread_mutex_unlock(&image->lock);
}

const struct rule *image_rule(struct image *handle, u64 offset, bool exact)
{
	struct loaded_image *image = loaded(handle);
	u64 key = offset << 1 | exact, address;
	struct rule *rule, compiled;

	pthread_mutex_lock(&image->rule_lock);
	rule = hash_get(&image->rules, key);
	if (!rule) {
		if (!image->cfi_opened)
			open_cfi(image);
		if (!elf_address(&image->binary, offset - !exact, &address) ||
		    !cfi_rule(&image->cfi, address + !exact, exact, &compiled))
			rule_start(&compiled, (struct location){ 0 }, (struct location){ 0 }, 0);
		rule = arena_copy(&image->cfi.arena, &compiled,
				  offsetof(struct rule, saved) +
					  compiled.nr_saved * sizeof(compiled.saved[0]));
		if (!rule || !hash_add(&image->rules, key, rule))
			image->images->out_of_memory = true;
	}
	pthread_mutex_unlock(&image->rule_lock);
	return rule && rule->cfa.kind != LOCATION_UNKNOWN ? rule : NULL;
}

void image_close(struct loaded_image *image)
{
	hash_free(&image->rules);
	cfi_close(&image->cfi);
	dwarf_end(image->frame_dwarf);
	hash_free(&image->places);
	source_free(&image->source);
	dwarf_end(image->source.dwarf);
	dwarf_end(image->common_dwarf);
	symbols_free(&image->own_symbols);
	lines_close(&image->perf_map);
	elf_close(&image->binary);
	elf_close(&image->debug);
	elf_close(&image->embedded);
	elf_close(&image->common);
	arena_free(&image->arena);
	pthread_mutex_destroy(&image->lock);
	pthread_mutex_destroy(&image->rule_lock);
}
