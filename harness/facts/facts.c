// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/facts/facts.h"

enum { FIRST_ROOM = 4 };

struct fact_item *facts_add(struct facts *facts, const char *kind)
{
	struct fact_item *item = must(arena_alloc(&facts->arena, sizeof(*item)));

	item->kind = kind;
	append(&facts->items, item);
	return item;
}

struct fact_item *facts_find_or_add(struct facts *facts, const char *kind)
{
	array_for_each(item, &facts->items)
		if (same_string((*item)->kind, kind))
			return *item;
	return facts_add(facts, kind);
}

void facts_add_unreadable(struct facts *facts, const char *line)
{
	facts_add(facts, KIND_UNREADABLE)->line = line;
}

void facts_filter(struct facts *facts, bool (*keeps)(const void *context, struct fact_item *item),
		  const void *context)
{
	size_t kept = 0;

	array_for_each(item, &facts->items)
		if (keeps(context, *item))
			facts->items.at[kept++] = *item;
	facts->items.count = kept;
}

void facts_free(struct facts *facts)
{
	array_free(&facts->items);
	string_pool_free(&facts->names);
	arena_free(&facts->arena);
}

struct fact *item_add(struct facts *facts, struct fact_item *item, struct fact fact)
{
	if (item->nr_facts == item->room) {
		size_t room = MAX(2 * item->room, FIRST_ROOM);
		struct fact *more = must(arena_array(&facts->arena, room, sizeof(*more)));

		for (size_t i = 0; i < item->nr_facts; i++)
			more[i] = item->facts[i];
		item->facts = more;
		item->room = room;
	}
	item->facts[item->nr_facts] = fact;
	return &item->facts[item->nr_facts++];
}

struct fact *item_fact(const struct fact_item *item, const char *name, size_t index)
{
	for (size_t i = 0; i < item->nr_facts; i++)
		if (same_string(item->facts[i].name, name) && !index--)
			return &item->facts[i];
	return NULL;
}

void item_remove(struct fact_item *item, const char *name)
{
	size_t kept = 0;

	for (size_t i = 0; i < item->nr_facts; i++)
		if (!same_string(item->facts[i].name, name))
			item->facts[kept++] = item->facts[i];
	item->nr_facts = kept;
}

void item_allow(struct facts *facts, struct fact_item *item, struct fact other)
{
	struct fact *fact = item_fact(item, other.name, 0);

	if (!fact)
		return;
	other.or_else = fact->or_else;
	fact->or_else = must(arena_copy(&facts->arena, &other, sizeof(other)));
}

const char *sample_key(struct arena *arena, u64 time)
{
	return format(arena, "%" PRIu64 ".%06" PRIu64, time / NSEC_PER_SEC,
		      time % NSEC_PER_SEC / 1000);
}

void item_print(struct text *out, const struct fact_item *item)
{
	for (size_t i = 0; i < item->nr_facts; i++) {
		text_printf(out, "%s%s=", i ? " " : "", item->facts[i].name);
		fact_print(out, &item->facts[i], NULL);
	}
}
