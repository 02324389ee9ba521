// SPDX-License-Identifier: LGPL-2.1-or-later
/*
 * A shell cannot read a recording, but it can search its bytes. The pattern for a value in a copy
 * is that value, with as few of the bytes before it as it takes to be in one copy alone.
 */
#include "harness/reproduce/pattern.h"

#define ZSTD_MAGIC "\x28\xb5\x2f\xfd"

enum { WORD = 4, LONGEST_CONTEXT = 32 };

static bool has_bytes(const struct text *copy, const char *bytes, size_t size)
{
	return copy->size && memmem(copy->data, copy->size, bytes, size);
}

/* A case writes raw data as pairs of hex digits. Any other text stands for itself. */
static struct bytes bytes_of_text(const struct fact *fact, struct arena *arena)
{
	size_t length = strlen(fact->text);
	u8 *raw = must(arena_alloc(arena, length + 1));

	if (!same_string(fact->name, "raw"))
		return (struct bytes){ .data = (const u8 *)fact->text, .size = length };
	for (size_t i = 0; i < length / 2; i++)
		raw[i] = (u8)strtoul(format(arena, "%.2s", fact->text + 2 * i), NULL, 16);
	return (struct bytes){ .data = raw, .size = length / 2 };
}

/* A copy is in the byte order of the machine that wrote it. */
static struct bytes bytes_of(const struct fact *fact, struct arena *arena)
{
	const u8 *number = must(arena_copy(arena, &fact->number, sizeof(fact->number)));
	size_t size = sizeof(u64);

	if (!fact_is_number(fact))
		return bytes_of_text(fact, arena);
	if (fact->number <= UINT32_MAX)
		size = fact->number <= UINT16_MAX ? sizeof(u16) : sizeof(u32);
	if (HOST_BIG_ENDIAN)
		number += sizeof(u64) - size;
	return (struct bytes){ .data = number, .size = size };
}

static const char *in_hex(const char *bytes, size_t size, struct arena *arena)
{
	struct text hex = { 0 };

	for (size_t i = 0; i < size; i++)
		text_printf(&hex, " %02x", (u8)bytes[i]);
	return keep_text(arena, &hex);
}

/* NULL if the value is nowhere in the copy of @side, or only where the other has it too. */
static const char *find_value(struct replay *replay, enum side side, const struct fact *fact)
{
	const struct text *copy = &replay->runs[side].copy,
			  *other = &replay->runs[NR_SIDES - 1 - side].copy;
	struct bytes value = bytes_of(fact, &replay->arena);
	/* A small number is mostly zeros, and could be anywhere in a copy that is laid out anew. */
	size_t context = fact_is_number(fact) && value.size <= WORD ? WORD : 0;

	for (; value.size && context <= LONGEST_CONTEXT; context++) {
		size_t size = context + value.size;

		for (size_t at = 0; at + size <= copy->size; at++)
			if (memcmp(copy->data + at + context, value.data, value.size) == 0 &&
			    !has_bytes(other, copy->data + at, size))
				return in_hex(copy->data + at, size, &replay->arena);
	}
	return NULL;
}

/* Of a whole item, the fact with the shortest pattern: a long one reaches into other records. */
static const char *find_fact(struct replay *replay, enum side side, const struct fact *fact,
			     const struct fact_item *item)
{
	const char *best = NULL;

	if (replay->finding.difference->fact)
		return fact ? find_value(replay, side, fact) : NULL;
	for (size_t i = 0; item && i < item->nr_facts; i++) {
		const struct fact *each = &item->facts[i];
		bool is_anywhere = fact_is_number(each) && each->number <= UINT16_MAX;
		const char *hex = is_anywhere ? NULL : find_value(replay, side, each);

		if (hex && (!best || strlen(hex) < strlen(best)))
			best = hex;
	}
	return best;
}

static size_t count_bytes(const struct text *copy, struct bytes value)
{
	size_t count = 0;

	for (size_t at = 0; at + value.size <= copy->size;) {
		bool is_here = memcmp(copy->data + at, value.data, value.size) == 0;

		count += is_here;
		at += is_here ? value.size : 1;
	}
	return count;
}

/* The longest value that is too rare to be in a copy by chance: @fact's, or any of the item's. */
static struct bytes rare_value(struct replay *replay, const struct fact *fact,
			       const struct fact_item *item)
{
	const struct fact *facts = replay->finding.difference->fact || !item ? fact : item->facts;
	size_t count = facts == fact ? fact != NULL : item->nr_facts;
	struct bytes best = { 0 };

	for (size_t i = 0; i < count; i++) {
		struct bytes value = bytes_of(&facts[i], &replay->arena);

		/* A name may be one that the reader looked up, and that no copy holds. */
		if (facts != fact && !fact_is_number(&facts[i]))
			continue;
		if (value.size >= WORD && value.size > best.size)
			best = value;
	}
	return best;
}

/* Without a right copy, all that is known is that it has the one value more often, or less. */
static bool make_alone(struct patterns *patterns, struct replay *replay)
{
	const struct difference *d = replay->finding.difference;
	const struct text *copy = &replay->runs[SIDE_BAD].copy;
	struct bytes value = rare_value(replay, d->seen, d->seen_item);
	struct pattern *pattern = &patterns->wrong;

	if (!value.size || !count_bytes(copy, value)) {
		value = rare_value(replay, d->expected, d->expected_item);
		pattern = &patterns->right;
	}
	if (!value.size)
		return false;
	pattern->expression = in_hex((const char *)value.data, value.size, &replay->arena);
	pattern->count = count_bytes(copy, value);
	return true;
}

bool patterns_make_of_copy(struct patterns *patterns, struct replay *replay)
{
	const struct difference *d = replay->finding.difference;

	/* Each writer packs the same records into other bytes. */
	if (has_bytes(&replay->runs[replay->finding.is_lone ? SIDE_BAD : SIDE_GOOD].copy,
		      ZSTD_MAGIC, strlen(ZSTD_MAGIC)))
		return false;
	patterns->is_of_copy = true;
	if (replay->finding.is_lone)
		return make_alone(patterns, replay);
	patterns->right.expression = find_fact(replay, SIDE_GOOD, d->expected, d->expected_item);
	patterns->wrong.expression = find_fact(replay, SIDE_BAD, d->seen, d->seen_item);
	patterns->wrong.count = 1;
	return patterns->right.expression || patterns->wrong.expression;
}
