// SPDX-License-Identifier: LGPL-2.1-or-later
/*
 * A shell cannot read a recording, but it can search its bytes. The pattern for a value in a copy
 * is that value, with as few of the bytes before it as it takes to be in one copy alone.
 */
#include "harness/reproduce/pattern.h"

enum { WORD = 4, LONGEST_CONTEXT = 32 };

static bool has_bytes(const struct text *copy, const char *bytes, size_t size)
{
	return copy->size && memmem(copy->data, copy->size, bytes, size);
}

/* A copy is in the byte order of the machine that wrote it. */
static struct bytes bytes_of(const struct fact *fact, struct arena *arena)
{
	u32 narrow = (u32)fact->number;

	if (!fact_is_number(fact))
		return (struct bytes){ .data = (const u8 *)fact->text, .size = strlen(fact->text) };
	if (narrow == fact->number)
		return (struct bytes){ .data = must(arena_copy(arena, &narrow, sizeof(narrow))),
				       .size = sizeof(narrow) };
	return (struct bytes){ .data = (const u8 *)&fact->number, .size = sizeof(fact->number) };
}

static const char *in_hex(const char *bytes, size_t size, struct arena *arena)
{
	struct text hex = { 0 };

	for (size_t i = 0; i < size; i++)
		text_printf(&hex, " %02x", (u8)bytes[i]);
	return keep_text(arena, &hex);
}

/* NULL if the value is nowhere in the copy of @side, or only where the other has it too. */
static const char *find_value(struct trial *t, enum side side, const struct fact *fact)
{
	const struct text *copy = &t->runs[side].copy, *other = &t->runs[NR_SIDES - 1 - side].copy;
	struct bytes value = bytes_of(fact, &t->arena);

	for (size_t context = 0; value.size && context <= LONGEST_CONTEXT; context += WORD) {
		size_t size = context + value.size;

		for (size_t at = 0; at + size <= copy->size; at += WORD)
			if (memcmp(copy->data + at + context, value.data, value.size) == 0 &&
			    !has_bytes(other, copy->data + at, size))
				return in_hex(copy->data + at, size, &t->arena);
	}
	return NULL;
}

static const char *find_fact(struct trial *t, enum side side, const struct fact *fact,
			     const struct fact_item *item)
{
	const char *hex = fact ? find_value(t, side, fact) : NULL;
	bool is_whole_item = item && !t->finding.difference->fact;

	for (size_t i = 0; !hex && is_whole_item && i < item->nr_facts; i++)
		hex = find_value(t, side, &item->facts[i]);
	return hex;
}

bool patterns_make_of_copy(struct patterns *patterns, struct trial *t)
{
	const struct difference *d = t->finding.difference;

	patterns->is_of_copy = true;
	patterns->right.expression = find_fact(t, SIDE_GOOD, d->expected, d->expected_item);
	patterns->right.count = 1;
	patterns->wrong.expression = find_fact(t, SIDE_BAD, d->seen, d->seen_item);
	return patterns->right.expression || patterns->wrong.expression;
}
