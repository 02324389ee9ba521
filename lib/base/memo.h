/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * One thread's memory of recent answers to "what is at this offset of this object?". It stands in
 * front of a shared table, and saves taking that table's lock. A zeroed one is empty.
 */
#ifndef PERFPROOF_BASE_MEMO_H
#define PERFPROOF_BASE_MEMO_H

#include "base/hash.h"

enum { MEMO_SLOTS = 1 << 15 };

struct memo {
	struct memo_slot {
		const void *object, *answer;
		u64 offset;
	} slots[MEMO_SLOTS];
};

/* The question's slot. Its answer is NULL until the caller fills it in. */
static inline struct memo_slot *memo_slot(struct memo *memo, const void *object, u64 offset)
{
	struct memo_slot *slot = &memo->slots[hash_mix((uintptr_t)object, offset) % MEMO_SLOTS];

	if (slot->object != object || slot->offset != offset)
		*slot = (struct memo_slot){ object, NULL, offset };
	return slot;
}

#endif
