// SPDX-License-Identifier: LGPL-2.1-or-later
#include "report/stack_set.h"

#include <string.h>

#include "base/pages.h"

enum { MOST_STACKS = INT32_MAX };

struct listed_stack {
	u64 start; /* its first two words */
	const struct distinct_stack *stack;
};

struct wanted_stack {
	const void *owner;
	const u32 *words;
	size_t length;
};

static bool is_wanted(const void *found, const void *looked_for)
{
	const struct wanted_stack *wanted = looked_for;
	const struct distinct_stack *stack = found;

	return stack->owner == wanted->owner && stack->length == wanted->length &&
	       !memcmp(stack->words, wanted->words, wanted->length * sizeof(u32));
}

struct distinct_stack *stack_set_add(struct stack_set *set, void *owner, const u32 *words,
				     size_t length)
{
	const struct wanted_stack wanted = { .owner = owner, .words = words, .length = length };
	u64 digest = hash_mix(0, (uintptr_t)owner);
	struct distinct_stack *stack;

	for (size_t i = 0; i < length; i++)
		digest = hash_mix(digest, words[i]);
	stack = hash_find(&set->known, digest, is_wanted, &wanted);
	if (stack || set->known.count == MOST_STACKS)
		return stack;

	stack = arena_alloc(&set->arena, sizeof(*stack) + length * sizeof(u32));
	if (!stack)
		return NULL;
	stack->owner = owner;
	stack->seen = (u32)set->known.count;
	stack->length = (u32)length;
	memcpy(stack->words, words, length * sizeof(u32));
	return hash_add(&set->known, digest, stack) ? stack : NULL;
}

/* Any order of the words will do, so it is that of their bytes. */
static int by_words(const void *left, const void *right)
{
	const struct distinct_stack *a = ((const struct listed_stack *)left)->stack;
	const struct distinct_stack *b = ((const struct listed_stack *)right)->stack;
	int order = memcmp(a->words, b->words, MIN(a->length, b->length) * sizeof(u32));

	if (!order)
		order = COMPARE(a->length, b->length);
	return order ? order : COMPARE(a->seen, b->seen);
}

/* Comparing stacks reads them from all over memory, so their starts are sorted by themselves. */
static bool sort_list(struct listed_stack *list, size_t count)
{
	if (!sort_by_key(list, count, sizeof(*list)))
		return false;
	for (size_t first = 0, end = 0; first < count; first = end) {
		while (end < count && list[end].start == list[first].start)
			end++;
		if (end - first > 1)
			qsort(list + first, end - first, sizeof(*list), by_words);
	}
	return true;
}

static u32 shared_words(const struct distinct_stack *a, const struct distinct_stack *b)
{
	u32 most = MIN(a->length, b->length), shared = 0;

	while (shared < most && a->words[shared] == b->words[shared])
		shared++;
	return shared;
}

static void link_forks(struct stack_set *set)
{
	for (u32 left = set->count; left; left--) {
		struct sorted_stack *entry = &set->sorted[left - 1];

		entry->next_fork = left;
		while (entry->next_fork < set->count &&
		       set->sorted[entry->next_fork].shared >= entry->shared)
			entry->next_fork = set->sorted[entry->next_fork].next_fork;
	}
}

static void describe_sorted(struct stack_set *set, const struct listed_stack *list)
{
	struct weight before = { 0 };

	for (u32 i = 0; i < set->count; i++) {
		const struct distinct_stack *stack = list[i].stack;

		set->sorted[i] = (struct sorted_stack){
			.stack = stack,
			.owner = stack->owner,
			.seen = stack->seen,
			.shared = i ? shared_words(list[i - 1].stack, stack) : 0,
			.before = before,
		};
		add_weight(&before, stack->weight);
	}
	set->sorted[set->count] = (struct sorted_stack){ .before = before };
	link_forks(set);
}

bool stack_set_sort(struct stack_set *set)
{
	struct listed_stack *list = calloc(set->known.count + 1, sizeof(*list));

	if (!list)
		return false;
	hash_for_each(slot, &set->known) {
		const struct distinct_stack *stack = slot->value;

		list[set->count].start = (u64)stack->words[0] << 32 | stack->words[1];
		list[set->count++].stack = stack;
	}
	hash_free(&set->known);

	if (sort_list(list, set->count))
		set->sorted = pages_alloc(((size_t)set->count + 1) * sizeof(*set->sorted));
	if (set->sorted)
		describe_sorted(set, list);
	free(list);
	return set->sorted;
}

void stack_set_free(struct stack_set *set)
{
	hash_free(&set->known);
	free(set->sorted);
	arena_free(&set->arena);
}
