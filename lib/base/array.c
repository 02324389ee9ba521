// SPDX-License-Identifier: LGPL-2.1-or-later
#include "base/array.h"

#include <string.h>

enum { FIRST_ROOM = 8 };

bool array_grow(void *at, size_t *room, size_t count, size_t size)
{
	size_t new_room = MAX(count * 2, FIRST_ROOM);
	void *elements;

	memcpy(&elements, at, sizeof(elements));
	elements = reallocarray(elements, new_room, size);
	if (!elements)
		return false;
	memcpy(at, &elements, sizeof(elements));
	*room = new_room;
	return true;
}

static u64 key_at(const void *elements, size_t index, size_t size)
{
	u64 key;

	memcpy(&key, (const u8 *)elements + index * size, sizeof(key));
	return key;
}

size_t count_up_to(const void *elements, size_t count, size_t size, u64 key)
{
	size_t low = 0;

	while (low < count) {
		size_t middle = low + (count - low) / 2;

		if (key_at(elements, middle, size) <= key)
			low = middle + 1;
		else
			count = middle;
	}
	return low;
}

/* One stable pass of a radix sort, on the byte at @shift. */
static void distribute(u8 *to, const u8 *from, size_t count, size_t size, unsigned int shift)
{
	/* Counted one place late, so that the sums are where each value of the byte begins. */
	size_t next[1 + UINT8_MAX + 1] = { 0 };

	for (size_t i = 0; i < count; i++)
		next[bit_field(key_at(from, i, size), shift, 8) + 1]++;
	for (size_t i = 1; i < ARRAY_SIZE(next); i++)
		next[i] += next[i - 1];
	for (size_t i = 0; i < count; i++) {
		size_t place = next[bit_field(key_at(from, i, size), shift, 8)]++;

		memcpy(to + place * size, from + i * size, size);
	}
}

bool sort_by_key(void *elements, size_t count, size_t size)
{
	u8 *from = elements, *to, *spare;
	u64 varying = 0;
	bool sorted = true;

	for (size_t i = 1; i < count; i++) {
		u64 before = key_at(elements, i - 1, size), key = key_at(elements, i, size);

		varying |= before ^ key;
		sorted &= before <= key;
	}
	if (sorted)
		return true;
	to = spare = reallocarray(NULL, count, size);
	if (!spare)
		return false;
	for (unsigned int shift = 0; shift < 64; shift += 8) {
		u8 *emptied = from;

		/* Addresses and times differ in few of their bytes. */
		if (!bit_field(varying, shift, 8))
			continue;
		distribute(to, from, count, size, shift);
		from = to;
		to = emptied;
	}
	if (from != elements)
		memcpy(elements, from, count * size);
	free(spare);
	return true;
}
