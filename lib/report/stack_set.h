/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * Distinct stacks, each stored once with the weight of all its samples. A stack here is a string of
 * 32-bit words and an owner; the set does not know what they stand for.
 *
 * Once sorted, the set is also a tree, at no cost for its nodes: the stacks that begin with the
 * same words are neighbours, so a node is a range of them, and its weight is a difference of two
 * sums.
 *
 * A zeroed set is empty. Not thread-safe. A function that gives false has run out of memory.
 */
#ifndef PERFPROOF_REPORT_STACK_SET_H
#define PERFPROOF_REPORT_STACK_SET_H

#include "base/array.h"
#include "report/call_tree.h"

struct distinct_stack {
	void *owner;
	struct weight weight;
	u64 latency;
	u32 seen; /* how many other stacks had been added before it */
	u32 length;
	u32 words[];
};

struct sorted_stack {
	const struct distinct_stack *stack;
	void *owner; /* this and @seen are copies, which save reading the stack */
	u32 seen;
	u32 shared; /* how many words it begins with that the one before it begins with too */
	u32 next_fork; /* the first later stack whose @shared is less */
	struct weight before; /* of all the stacks before it */
};

struct stack_set {
	struct hash known;
	struct arena arena;
	/* After sorting: @count stacks, then an entry without one, whose @shared is 0. */
	struct sorted_stack *sorted;
	u32 count;
};

/* The stack to add weight to. It has at least two words. NULL when memory has run out. */
struct distinct_stack *stack_set_add(struct stack_set *set, void *owner, const u32 *words,
				     size_t length);
/* No stack can be added after it. A stack comes before the longer ones that begin with it. */
bool stack_set_sort(struct stack_set *set);
void stack_set_free(struct stack_set *set);

/* The end of the stacks from @first on that share their first @words, but at most @end. */
static inline u32 stack_set_branch_end(const struct stack_set *set, u32 first, u32 words, u32 end)
{
	u32 next = first + 1;

	while (next < end && set->sorted[next].shared >= words)
		next = set->sorted[next].next_fork;
	return MIN(next, end);
}

static inline struct weight stack_set_weight(const struct stack_set *set, u32 first, u32 end)
{
	const struct weight *from = &set->sorted[first].before, *to = &set->sorted[end].before;

	return (struct weight){ .period = to->period - from->period,
				.samples = to->samples - from->samples };
}

#endif
