/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * The library's direct-mapped cache: one thread's memory of recent answers to a question that is
 * asked with an object and a number, such as "what is at this offset of this image?".
 *
 * Each question has one slot, and takes it from whichever question had it before. So a lookup
 * costs one hash and one comparison, never allocates and cannot fail, and any answer may be
 * forgotten at the next lookup. No result may depend on whether an answer was remembered.
 *
 * A zeroed memo is empty. That is why the object is never NULL. A memo must be zeroed again
 * before another object can come to have the address of one that it was asked about.
 */
#ifndef PERFPROOF_BASE_MEMO_H
#define PERFPROOF_BASE_MEMO_H

#include "base/hash.h"

struct memo_question {
	const void *object;
	u64 number;
};

/* The type of a memo with @size answers of @type. A power of two is fastest. */
#define MEMO(type, size)                               \
	struct {                                       \
		struct {                               \
			struct memo_question question; \
			type answer;                   \
		} slots[size];                         \
	}

/* Gives the slot to a question. True if it had it already. */
static inline bool memo_claim(struct memo_question *slot, const void *object, u64 number)
{
	if (slot->object == object && slot->number == number)
		return true;
	*slot = (struct memo_question){ .object = object, .number = number };
	return false;
}

#define memo_index(memo, object, number) \
	(hash_mix((uintptr_t)(object), number) % ARRAY_SIZE((memo)->slots))

/* Starts to bring into the processor's cache what a later lookup will read. */
#define memo_prefetch(memo, object, number)                                 \
	({                                                                  \
		size_t index_ = memo_index(memo, object, number);           \
                                                                            \
		__builtin_prefetch(&(memo)->slots[index_]);                 \
		__builtin_prefetch((char *)&(memo)->slots[index_ + 1] - 1); \
	})

/*
 * Points *@place at the question's answer, and is true if that is remembered. If it is false, the
 * caller must fill in the answer before the next lookup:
 *
 *	if (!memo_lookup(&known, image, offset, &place))
 *		image_place(image, offset, place);
 */
#define memo_lookup(memo, object, number, place)                               \
	({                                                                     \
		const void *object_ = (object);                                \
		u64 number_ = (number);                                        \
		size_t index_ = memo_index(memo, object_, number_);            \
                                                                               \
		*(place) = &(memo)->slots[index_].answer;                      \
		memo_claim(&(memo)->slots[index_].question, object_, number_); \
	})

#endif
