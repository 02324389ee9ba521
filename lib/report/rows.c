// SPDX-License-Identifier: LGPL-2.1-or-later
#include "report/rows.h"

/* Up to so many rows stay in the processor's cache, and need not be fetched ahead. */
enum { ROWS_IN_CACHE = 1024 };

/* Adds the event to @table. NULL when memory has run out, now or when the table was made. */
static struct member *join(struct rows *rows, struct table *table, const struct event *event)
{
	struct member *member = arena_alloc(&rows->arena, sizeof(*member));

	while (rows->members.count <= event_index(event))
		if (!array_add(&rows->members, NULL))
			return NULL;
	if (!member || !table)
		return NULL;
	member->event = event;
	member->table = table;
	member->index = table->members.count;
	member->totals = arena_array(&rows->arena, rows->layout->nr_sums, sizeof(u64));
	if (!member->totals || !array_add(&table->members, member))
		return NULL;
	rows->members.at[event_index(event)] = member;
	return member;
}

static struct member *known_member(const struct rows *rows, const struct event *event)
{
	size_t index = event_index(event);

	return index < rows->members.count ? rows->members.at[index] : NULL;
}

struct member *rows_member(struct rows *rows, const struct event *event)
{
	struct member *member = known_member(rows, event);

	return member ? member : join(rows, arena_alloc(&rows->arena, sizeof(struct table)), event);
}

/* The numbers come from the file, so they may name events twice, or some that it does not have. */
static bool add_group(struct rows *rows, const struct events *events, const char *name, u64 first,
		      u64 count)
{
	struct table *table = arena_alloc(&rows->arena, sizeof(*table));

	if (!table)
		return false;
	table->group_name = name;
	for (u64 i = first; i < MIN(first + count, events->all.count); i++)
		if (!known_member(rows, events->all.at[i]) && !join(rows, table, events->all.at[i]))
			return false;
	return true;
}

bool rows_group_events(struct rows *rows, const struct header *header)
{
	const struct features *features = &header->features;

	if (!features->groups.count)
		return add_group(rows, &header->events, NULL, 0, header->events.all.count);
	for (u32 i = 0; i < features->groups.count; i++) {
		const struct event_group *group = &features->groups.at[i];

		if (!add_group(rows, &header->events, group->name, group->leader, group->members))
			return false;
	}
	return true;
}

void rows_close(struct rows *rows)
{
	hash_free(&rows->all);
}

void rows_free(struct rows *rows)
{
	array_for_each(member, &rows->members) {
		if (!*member)
			continue;
		array_free(&(*member)->table->members);
		array_free(&(*member)->table->rows);
	}
	array_free(&rows->members);
	hash_free(&rows->all);
	arena_free(&rows->arena);
}

struct row_key row_key(const struct rows *rows, struct table *table, const struct value *values)
{
	return (struct row_key){
		.table = table,
		.values = values,
		.digest = values_digest((uintptr_t)table, values, rows->layout->keys.count),
	};
}

void rows_prefetch(const struct rows *rows, const struct row_key *keys, size_t count)
{
	if (rows->all.count <= ROWS_IN_CACHE)
		return;
	for (size_t i = 0; i < count; i++)
		hash_prefetch_slot(&rows->all, keys[i].digest);
	for (size_t i = 0; i < count; i++)
		hash_prefetch_value(&rows->all, keys[i].digest, row_size(rows->layout, 1));
}

/* A row of any level. Only the first @nr_keys of the values count. */
struct wanted_row {
	struct row_key key;
	size_t level, nr_keys;
};

static bool is_wanted(const void *found, const void *looked_for)
{
	const struct wanted_row *wanted = looked_for;
	const struct row *row = found;

	return row->table == wanted->key.table && row->level == wanted->level &&
	       values_equal(row->keys, wanted->key.values, wanted->nr_keys);
}

static struct row *find_or_add(struct rows *rows, const struct wanted_row *wanted)
{
	struct row *row = hash_find(&rows->all, wanted->key.digest, is_wanted, wanted);
	struct table *table = wanted->key.table;
	struct wanted_row above = *wanted;

	if (row)
		return row;
	row = arena_alloc(&rows->arena, row_size(rows->layout, table->members.count));
	if (!row)
		return NULL;
	row->table = table;
	row->level = (u16)wanted->level;
	memcpy(row->keys, wanted->key.values, wanted->nr_keys * sizeof(struct value));
	if (!hash_add(&rows->all, wanted->key.digest, row) || !array_add(&table->rows, row))
		return NULL;
	if (rows->layout->nr_levels == 1)
		return row;
	row->family = arena_alloc(&rows->arena, sizeof(*row->family));
	if (!row->family)
		return NULL;
	if (!wanted->level)
		return row;

	/*
	 * A new row of a hierarchy needs the one above it, which has the keys of the higher levels.
	 */
	above.level--;
	while (rows->layout->keys.at[above.nr_keys - 1]->level > above.level)
		above.nr_keys--;
	above.key.digest = values_digest((uintptr_t)table, above.key.values, above.nr_keys);
	row->family->parent = find_or_add(rows, &above);
	return row->family->parent ? row : NULL;
}

struct row *rows_find(struct rows *rows, const struct row_key *key)
{
	const struct wanted_row wanted = { .key = *key,
					   .level = rows->layout->nr_levels - 1,
					   .nr_keys = rows->layout->keys.count };

	return find_or_add(rows, &wanted);
}
