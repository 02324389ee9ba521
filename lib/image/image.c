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
	image->source.lines = image->images->lines;
	image->source.dwarf = open_dwarf_with(image, ".debug_info", &file);
	if (!image->source.dwarf)
		return;
	size = dwelf_dwarf_gnu_debugaltlink(image->source.dwarf, &name, &bytes);
	id = build_id_from(bytes, size > 0 ? (size_t)size : 0);
	if (id.size && search_dwz_file(&image->images->search, file, name, &id, &image->dwz))
		image->dwz_dwarf = dwarf_begin_elf(image->dwz.elf, DWARF_C_READ, NULL);
	if (image->dwz_dwarf)
		dwarf_setalt(image->source.dwarf, image->dwz_dwarf);
}

/* The address that symbols and debug information have for it. */
static bool address_of(struct loaded_image *image, u64 offset, u64 *address)
{
	enum image_kind kind = image->image.key.kind;

	if (!image->symbols_loaded) {
		pthread_mutex_lock(&image->lock);
		image_load_symbols(image);
		pthread_mutex_unlock(&image->lock);
	}
	*address = offset + image->bias;
	return (kind != IMAGE_FILE && kind != IMAGE_VDSO) ||
	       elf_address(&image->binary, offset, address);
}

static const struct symbol *symbol_at(struct loaded_image *image, u64 address)
{
	struct symbols *shared = image->shared_symbols;
	struct symbols *symbols = shared ? shared : &image->own_symbols;
	pthread_mutex_t *lock = shared ? &image->images->kallsyms_lock : &image->lock;
	const struct symbol *symbol;

	if (!symbols_recall(symbols, address, &symbol)) {
		pthread_mutex_lock(lock);
		symbol = symbols_find(symbols, address);
		pthread_mutex_unlock(lock);
	}
	/* The last symbol of the module before does not reach into this one. */
	if (symbol && shared && image->image.key.kind == IMAGE_MODULE &&
	    symbol->start < image->bias)
		return NULL;
	return symbol;
}

void image_place(struct image *handle, u64 offset, struct place *place)
{
	u64 address;
	const struct symbol *symbol = address_of(loaded(handle), offset, &address) ?
					      symbol_at(loaded(handle), address) :
					      NULL;

	*place = symbol ? (struct place){ symbol->name, symbol->name_length,
					  address - symbol->start } :
			  (struct place){ 0 };
}

const struct source_location *image_source(struct image *handle, u64 offset)
{
	static const struct source_location unknown;
	struct loaded_image *image = loaded(handle);
	const struct source_location *source;
	u64 address;

	if (!address_of(image, offset, &address) || image->shared_symbols)
		return &unknown;
	pthread_mutex_lock(&image->lock);
	if (!image->dwarf_opened)
		open_source(image);
	source = image->source.dwarf ? hash_get(&image->sources, offset) : &unknown;
	if (!source) {
		source = source_find(&image->source, address);
		source = source ? source : &unknown;
		image->images->out_of_memory |= !hash_add(&image->sources, offset, (void *)source);
	}
	pthread_mutex_unlock(&image->lock);
	return source;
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

static size_t rule_size(const struct rule *rule)
{
	return offsetof(struct rule, saved) + rule->nr_saved * sizeof(rule->saved[0]);
}

static bool is_same_rule(const void *left, const void *right)
{
	const struct rule *a = left, *b = right;

	return a->flags == b->flags && a->nr_saved == b->nr_saved &&
	       !memcmp(&a->cfa, &b->cfa, rule_size(a) - offsetof(struct rule, cfa));
}

/* A program has few different rules, so one copy of each keeps them all in the cache. */
static struct rule *keep_rule(struct loaded_image *image, const struct rule *rule)
{
	u64 digest = hash_mix((u32)rule->cfa.offset, rule->nr_saved << 8 | rule->cfa.base);
	struct rule *kept;

	digest = hash_mix(digest,
			  (uintptr_t)rule->cfa.expression + (u32)rule->return_address.offset);
	for (const struct location *l = rule->saved; l < rule->saved + rule->nr_saved; l++)
		digest = hash_mix(digest + l->target, (uintptr_t)l->expression + (u32)l->offset);
	kept = hash_find(&image->distinct_rules, digest, is_same_rule, rule);
	if (kept)
		return kept;
	kept = arena_copy(&image->cfi.arena, rule, rule_size(rule));
	return kept && hash_add(&image->distinct_rules, digest, kept) ? kept : NULL;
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
		rule = keep_rule(image, &compiled);
		if (!rule || !hash_add(&image->rules, key, rule))
			image->images->out_of_memory = true;
	}
	pthread_mutex_unlock(&image->rule_lock);
	return rule && rule->cfa.kind != LOCATION_UNKNOWN ? rule : NULL;
}

void image_close(struct loaded_image *image)
{
	hash_free(&image->rules);
	hash_free(&image->distinct_rules);
	cfi_close(&image->cfi);
	dwarf_end(image->frame_dwarf);
	hash_free(&image->sources);
	source_free(&image->source);
	dwarf_end(image->source.dwarf);
	dwarf_end(image->dwz_dwarf);
	symbols_free(&image->own_symbols);
	lines_close(&image->perf_map);
	elf_close(&image->binary);
	elf_close(&image->debug);
	elf_close(&image->debugdata);
	elf_close(&image->kcore);
	elf_close(&image->dwz);
	pthread_mutex_destroy(&image->lock);
	pthread_mutex_destroy(&image->rule_lock);
}
