// SPDX-License-Identifier: LGPL-2.1-or-later
#include "base/hash.h"

#include <stdlib.h>
#include <string.h>

#include "base/pages.h"

/* Those of FNV-1a. */
#define FNV_OFFSET_BASIS UINT64_C(0xcbf29ce484222325)
#define FNV_PRIME UINT64_C(0x100000001b3)

enum { FIRST_SIZE = 16 }; /* a power of two, as every size is */

u64 hash_bytes(u64 state, const void *data, size_t size)
{
	const u8 *bytes = data;

	state ^= FNV_OFFSET_BASIS;
	for (size_t i = 0; i < size; i++)
		state = (state ^ bytes[i]) * FNV_PRIME;
	return state;
}

static struct hash_slot *first_slot(const struct hash *hash, u64 key)
{
	return &hash->slots[hash_first_index(hash, key)];
}

static struct hash_slot *next_slot(const struct hash *hash, struct hash_slot *slot)
{
	return ++slot == hash->slots + hash->size ? hash->slots : slot;
}

void hash_prefetch_slot(const struct hash *hash, u64 key)
{
	if (hash->size)
		prefetch(first_slot(hash, key), 1);
}

void hash_prefetch_value(const struct hash *hash, u64 key, size_t size)
{
	const void *value = hash_get(hash, key);

	if (value)
		prefetch(value, size);
}

static void place(struct hash *hash, u64 key, void *value)
{
	struct hash_slot *slot = first_slot(hash, key);

	while (slot->value)
		slot = next_slot(hash, slot);
	*slot = (struct hash_slot){ .key = key, .value = value };
	hash->count++;
}

bool hash_add(struct hash *hash, u64 key, void *value)
{
	if (hash->count * 2 >= hash->size) {
		struct hash larger = { .size = MAX(hash->size * 2, FIRST_SIZE) };

		larger.slots = pages_zeroed(larger.size * sizeof(*larger.slots));
		if (!larger.slots)
			return false;
		hash_for_each(slot, hash)
			place(&larger, slot->key, slot->value);
		free(hash->slots);
		*hash = larger;
	}
	place(hash, key, value);
	return true;
}

bool hash_set(struct hash *hash, u64 key, void *value)
{
	struct hash_slot *slot = hash_find_slot(hash, key, NULL, NULL);

	if (!slot)
		return hash_add(hash, key, value);
	slot->value = value;
	return true;
}

void hash_free(struct hash *hash)
{
	free(hash->slots);
	*hash = (struct hash){ 0 };
}
