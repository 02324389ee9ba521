// SPDX-License-Identifier: LGPL-2.1-or-later
#include "report/sites.h"

enum { LONGEST_CALL = 1024 };

struct wanted_site {
	struct member *member;
	struct value call;
	const struct branch_counts *branch;
	size_t nr_keys;
	struct value keys[MOST_COLUMNS];
};

static bool is_about_code(const struct placed_column *key)
{
	return key->column->key.subject == SUBJECT_CODE;
}

static bool is_wanted(const void *found, const void *looked_for)
{
	const struct wanted_site *wanted = looked_for;
	const struct site *site = found;

	if (!wanted->branch != !site->branch)
		return false;
	if (wanted->branch && memcmp(site->branch, wanted->branch, sizeof(*site->branch)) != 0)
		return false;
	return site->member == wanted->member && values_equal(&site->call, &wanted->call, 1) &&
	       values_equal(site->keys, wanted->keys, wanted->nr_keys);
}

static struct site *find_or_add(struct sites *sites, const struct wanted_site *wanted)
{
	size_t keys_size = wanted->nr_keys * sizeof(struct value);
	u64 digest = values_digest((uintptr_t)wanted->member, &wanted->call, 1);
	struct site *site;

	digest = values_digest(digest, wanted->keys, wanted->nr_keys);
	if (wanted->branch)
		digest = hash_bytes(digest, wanted->branch, sizeof(*wanted->branch));
	site = hash_find(&sites->known, digest, is_wanted, wanted);
	if (site || sites->all.count == UINT32_MAX)
		return site;
	site = arena_alloc(&sites->arena, sizeof(*site) + keys_size);
	if (!site)
		return NULL;
	site->number = (u32)sites->all.count;
	site->member = wanted->member;
	site->call = wanted->call;
	if (wanted->branch) {
		site->branch = arena_copy(&sites->arena, wanted->branch, sizeof(*site->branch));
		if (!site->branch)
			return NULL;
	}
	memcpy(site->keys, wanted->keys, keys_size);
	return hash_add(&sites->known, digest, site) && array_add(&sites->all, site) ? site : NULL;
}

const struct site *sites_context(struct sites *sites, struct member *member, const struct row *row)
{
	const struct column_list *keys = &sites->rows->layout->keys;
	struct wanted_site wanted;

	wanted.member = member;
	wanted.branch = NULL;
	wanted.call = (struct value){ 0 };
	wanted.nr_keys = keys->count;
	for (size_t i = 0; i < keys->count; i++)
		wanted.keys[i] = is_about_code(keys->at[i]) ? (struct value){ 0 } : row->keys[i];
	return find_or_add(sites, &wanted);
}

/* "main a.c:12", or by its address "main +28" if the line is not known. */
static const struct label *label_with_place(const struct sites *sites, struct labels *labels,
					    const struct label *function, const struct frame *frame)
{
	bool by_address = sites->graph_key == GRAPH_BY_ADDRESS;
	const char *line = frame_line(frame);
	struct label label = *function;
	char text[LONGEST_CALL];

	if (!line && by_address)
		snprintf(text, sizeof(text), "%s +%" PRIu64, function->call.name,
			 frame->place.offset);
	else
		snprintf(text, sizeof(text), "%s %s", function->call.name, line ? line : "??:0");
	label.call.name = text;
	if (by_address)
		label.call.address = frame->offset;
	return label_add(labels, &label);
}

static struct value call_of(const struct sites *sites, struct labels *labels,
			    const struct frame *frame)
{
	const struct label *function = label_of_function(labels, frame);

	if (!function->call.name)
		return (struct value){ .number = frame->ip };
	if (sites->graph_key != GRAPH_BY_FUNCTION)
		return (struct value){ .label = label_with_place(sites, labels, function, frame) };
	return (struct value){ .label = function };
}

static struct site *site_of(struct sites *sites, const struct sighting *sighting, size_t index)
{
	const struct frame *frame = &sighting->stack.at[index];
	const struct layout *layout = sites->rows->layout;
	struct wanted_site wanted;

	wanted.member = NULL;
	wanted.branch = sighting->stack.counts ? &sighting->stack.counts[index] : NULL;
	wanted.call = (struct value){ 0 };
	if (layout->call_graphs)
		wanted.call = call_of(sites, sighting->labels, frame);
	/* Without children a caller has no row, so its keys do not matter. */
	wanted.nr_keys = layout->children ? layout->keys.count : 0;
	for (size_t i = 0; i < wanted.nr_keys; i++) {
		const struct placed_column *key = layout->keys.at[i];

		wanted.keys[i] = (struct value){ 0 };
		if (is_about_code(key))
			wanted.keys[i] = key->column->key.read(sighting, frame);
	}
	return find_or_add(sites, &wanted);
}

/* With the frame's address and its offset, this tells it from every other. */
static const void *code_of(const struct frame *frame)
{
	static const char unmapped[MISC_MODE_MASK + 1];

	if (frame->inlined)
		return frame->inlined;
	return frame->image ? (const void *)frame->image : &unmapped[frame->mode];
}

bool sites_number(struct sites *sites, const struct sighting *sighting, size_t index, u32 *number)
{
	bool address_decides = !sighting->stack.counts && !(sites->rows->layout->needs & NEEDS_MAP);
	const struct frame *frame = &sighting->stack.at[index];
	struct known_site *known;
	const struct site *site;

	if (memo_lookup(&sites->recent, code_of(frame), frame->ip, &known) &&
	    known->offset == frame->offset && address_decides) {
		*number = known->number;
		return true;
	}
	site = site_of(sites, sighting, index);
	if (!site)
		return false;
	*known = (struct known_site){ .offset = frame->offset, .number = site->number };
	*number = site->number;
	return true;
}

struct row *sites_row(struct sites *sites, const struct site *context, struct site *site)
{
	const struct column_list *keys = &sites->rows->layout->keys;
	struct value values[MOST_COLUMNS];
	struct row_key key;

	if (site->context == context)
		return site->row;
	for (size_t i = 0; i < keys->count; i++)
		values[i] = is_about_code(keys->at[i]) ? site->keys[i] : context->keys[i];
	key = row_key(sites->rows, context->member->table, values);
	site->context = context;
	site->row = rows_find(sites->rows, &key);
	return site->row;
}

void sites_free(struct sites *sites)
{
	array_free(&sites->all);
	hash_free(&sites->known);
	arena_free(&sites->arena);
}
