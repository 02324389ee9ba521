/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * A map from 64-bit keys to pointers, which are never NULL and which it does not own. A zeroed one
 * is empty. Nothing is ever removed. Any number of threads may search one that none is changing.
 *
 * The order of hash_for_each() depends on the keys, so no output may depend on it.
 */
#ifndef PERFPROOF_BASE_HASH_H
#define PERFPROOF_BASE_HASH_H

#include "base/arena.h"

struct hash {
	struct hash_slot {
		u64 key;
		void *value; /* NULL in a free slot */
	} * slots;
	size_t size, count;
};

#define hash_for_each(slot, hash)                                                                 \
	for (struct hash_slot *slot = (hash)->slots; slot && slot < (hash)->slots + (hash)->size; \
	     slot++)                                                                              \
		if (slot->value)

/* The factor is 2^64 over the golden ratio. It stirs the upper half, which is then folded down. */
static inline u64 hash_mix(u64 state, u64 value)
{
	state = (state ^ value) * UINT64_C(0x9e3779b97f4a7c15);
	return state ^ state >> 32;
}

/* The same on every host and in every release: baselines store it. Start from 0. */
u64 hash_bytes(u64 state, const void *data, size_t size);

typedef bool hash_match_fn(const void *value, const void *wanted);

/* Where the search for a key starts. The hash must not be empty. */
static inline size_t hash_first_index(const struct hash *hash, u64 key)
{
	return (size_t)hash_mix(0, key) & (hash->size - 1);
}

/* It is inline so that @matches, which may be NULL, is too: each sample takes several lookups. */
static inline struct hash_slot *hash_find_slot(const struct hash *hash, u64 key,
					       hash_match_fn *matches, const void *wanted)
{
	if (!hash->size)
		return NULL;
	for (size_t i = hash_first_index(hash, key); hash->slots[i].value;
	     i = (i + 1) & (hash->size - 1))
		if (hash->slots[i].key == key &&
		    (!matches || matches(hash->slots[i].value, wanted)))
			return &hash->slots[i];
	return NULL;
}

/* For keys that are digests of something longer, and so may be shared by several values. */
static inline void *hash_find(const struct hash *hash, u64 key, hash_match_fn *matches,
			      const void *wanted)
{
	const struct hash_slot *slot = hash_find_slot(hash, key, matches, wanted);

	return slot ? slot->value : NULL;
}

static inline void *hash_get(const struct hash *hash, u64 key)
{
	return hash_find(hash, key, NULL, NULL);
}

/* Replaces the key's value, if it has one. False when memory has run out. */
bool hash_set(struct hash *hash, u64 key, void *value);
/* Keeps any value that the key has. False when memory has run out. */
bool hash_add(struct hash *hash, u64 key, void *value);

/* The key's value, or else a new one of @size zeros in @arena. NULL when memory has run out. */
static inline void *hash_get_or_new(struct hash *hash, u64 key, struct arena *arena, size_t size)
{
	void *value = hash_get(hash, key);

	if (value)
		return value;
	value = arena_alloc(arena, size);
	return value && hash_add(hash, key, value) ? value : NULL;
}

/* Two steps towards a later lookup, with other work after each: the key's slot, then its value. */
void hash_prefetch_slot(const struct hash *hash, u64 key);
void hash_prefetch_value(const struct hash *hash, u64 key, size_t size);

void hash_free(struct hash *hash);

#endif
