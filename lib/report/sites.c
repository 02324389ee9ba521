// SPDX-License-Identifier: LGPL-2.1-or-later
#include "report/sites.h"

enum { LONGEST_CALL = 1024 };

/* What a sample gives its callers' rows: the table, and the keys that are not about the code. */
struct context {
	u32 number;
	struct table *table;
	struct value keys[]; /* as a row's; those about the code are zero */
};

struct wanted_context {
	struct row_key key;
	size_t nr_keys;
};

static bool is_about_code(const struct placed_column *key)
{
	return key->column->key.subject == SUBJECT_CODE;
}

static bool is_wanted_context(const void *found, const void *looked_for)
{
	const struct wanted_context *wanted = looked_for;
	const struct context *context = found;

	return context->table == wanted->key.table &&
	       values_equal(context->keys, wanted->key.values, wanted->nr_keys);
}

static const struct context *context_of(struct sites *sites, const struct row *row)
{
	const struct column_list *keys = &sites->rows->layout->keys;
	struct wanted_context wanted = { .nr_keys = keys->count };
	size_t size = keys->count * sizeof(struct value);
	struct value values[MOST_COLUMNS];
	struct context *context;

	for (size_t i = 0; i < keys->count; i++)
		values[i] = is_about_code(keys->at[i]) ? (struct value){ 0 } : row->keys[i];
	wanted.key = row_key(sites->rows, row->table, values);
	context = hash_find(&sites->contexts, wanted.key.digest, is_wanted_context, &wanted);
	if (context)
		return context;

	context = arena_alloc(&sites->arena, sizeof(*context) + size);
	if (!context)
		return NULL;
	context->number = (u32)sites->contexts.count;
	context->table = row->table;
	memcpy(context->keys, values, size);
	return hash_add(&sites->contexts, wanted.key.digest, context) ? context : NULL;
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

static struct row *row_of(struct sites *sites, const struct column_input *input,
			  const struct context *context, const struct frame *frame)
{
	const struct column_list *keys = &sites->rows->layout->keys;
	struct value values[MOST_COLUMNS];
	struct row_key key;

	for (size_t i = 0; i < keys->count; i++) {
		if (is_about_code(keys->at[i]))
			values[i] = keys->at[i]->column->key.read(input, frame);
		else
			values[i] = context->keys[i];
	}
	key = row_key(sites->rows, context->table, values);
	return rows_find(sites->rows, &key);
}

/* The array moves as it grows, so the hash holds a site's number, plus one, and not its address. */
struct wanted_site {
	const struct sites *sites;
	struct site site;
};

static bool is_same_site(const struct site *a, const struct site *b)
{
	if (a->row != b->row || !values_equal(&a->call, &b->call, 1))
		return false;
	if (!a->branch || !b->branch)
		return a->branch == b->branch;
	return !memcmp(a->branch, b->branch, sizeof(*a->branch));
}

static bool is_wanted_site(const void *found, const void *looked_for)
{
	const struct wanted_site *wanted = looked_for;

	return is_same_site(&wanted->sites->all.at[(uintptr_t)found - 1], &wanted->site);
}

static bool add_site(struct sites *sites, struct site site, u32 *number)
{
	*number = (u32)sites->all.count;
	if (site.branch) {
		site.branch = arena_copy(&sites->arena, site.branch, sizeof(*site.branch));
		if (!site.branch)
			return false;
	}
	return sites->all.count < UINT32_MAX && array_add(&sites->all, site);
}

/* Most rows have just one site, which they point to. */
static bool find_or_add(struct sites *sites, struct site site, u32 *number)
{
	const struct wanted_site wanted = { .sites = sites, .site = site };
	uintptr_t found;
	u64 digest;

	if (site.row && !site.row->has_site) {
		site.row->has_site = true;
		if (!add_site(sites, site, &site.row->first_site))
			return false;
	}
	if (site.row && is_same_site(&sites->all.at[site.row->first_site], &site)) {
		*number = site.row->first_site;
		return true;
	}

	digest = values_digest((uintptr_t)site.row, &site.call, 1);
	if (site.branch)
		digest = hash_bytes(digest, site.branch, sizeof(*site.branch));
	found = (uintptr_t)hash_find(&sites->known, digest, is_wanted_site, &wanted);
	if (found) {
		*number = (u32)(found - 1);
		return true;
	}
	return add_site(sites, site, number) &&
	       hash_add(&sites->known, digest, (void *)(uintptr_t)sites->all.count);
}

static bool number_frame(struct sites *sites, const struct column_input *input,
			 const struct context *context, size_t index, u32 *number)
{
	const struct frame *frame = &input->stack.at[index];
	const struct layout *layout = sites->rows->layout;
	struct site site = { 0 };

	if (layout->call_graphs)
		site.call = call_of(sites, input->labels, frame);
	if (input->stack.counts)
		site.branch = &input->stack.counts[index];
	if (layout->children) {
		site.row = row_of(sites, input, context, frame);
		if (!site.row)
			return false;
	}
	return find_or_add(sites, site, number);
}

/* With the frame's address and its offset, this tells it from every other. */
static const void *code_of(const struct frame *frame)
{
	static const char unmapped[MISC_MODE_MASK + 1];

	if (frame->inlined)
		return frame->inlined;
	return frame->image ? (const void *)frame->image : &unmapped[frame->mode];
}

bool sites_number(struct sites *sites, const struct column_input *input, const struct row *row,
		  u32 *numbers)
{
	bool address_decides = !input->stack.counts && !(sites->rows->layout->needs & NEEDS_MAP);
	const struct context *context = context_of(sites, row);

	if (!context)
		return false;
	for (size_t i = 0; i < input->stack.count; i++) {
		const struct frame *frame = &input->stack.at[i];
		struct known_site *known;

		if (!memo_lookup(&sites->recent, code_of(frame), frame->ip, &known) ||
		    known->offset != frame->offset || known->context != context->number ||
		    !address_decides) {
			known->offset = frame->offset;
			known->context = context->number;
			if (!number_frame(sites, input, context, i, &known->number))
				return false;
		}
		numbers[i] = known->number;
	}
	return true;
}

void sites_free(struct sites *sites)
{
	array_free(&sites->all);
	hash_free(&sites->known);
	hash_free(&sites->contexts);
	arena_free(&sites->arena);
}
