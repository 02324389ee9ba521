// SPDX-License-Identifier: LGPL-2.1-or-later
#include "report/stack_set.h"

#include <string.h>

#include "base/pages.h"

enum { MOST_STACKS = INT32_MAX };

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
	if (stack || set->added.count == MOST_STACKS)
		return stack;

	stack = arena_alloc(&set->arena, sizeof(*stack) + length * sizeof(u32));
	if (!stack)
		return NULL;
	stack->owner = owner;
	stack->seen = (u32)set->added.count;
	stack->length = (u32)length;
	memcpy(stack->words, words, length * sizeof(u32));
	return hash_add(&set->known, digest, stack) && array_add(&set->added, stack) ? stack : NULL;
}

/* Any order of the words will do, so it is that of their bytes. */
static int by_words(const void *left, const void *right)
{
	const struct distinct_stack *a = *(const struct distinct_stack *const *)left;
	const struct distinct_stack *b = *(const struct distinct_stack *const *)right;
	int order = memcmp(a->words, b->words, MIN(a->length, b->length) * sizeof(u32));

	if (!order)
		order = COMPARE(a->length, b->length);
	return order ? order : COMPARE(a->seen, b->seen);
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

bool stack_set_sort(struct stack_set *set)
{
	struct weight before = { 0 };

	hash_free(&set->known);
	array_sort(&set->added, by_words);
	set->sorted = pages_alloc((set->added.count + 1) * sizeof(*set->sorted));
	if (!set->sorted)
		return false;
	set->count = (u32)set->added.count;

	for (u32 i = 0; i < set->count; i++) {
		const struct distinct_stack *stack = set->added.at[i];

		set->sorted[i] = (struct sorted_stack){
			.stack = stack,
			.owner = stack->owner,
			.seen = stack->seen,
			.shared = i ? shared_words(set->added.at[i - 1], stack) : 0,
			.before = before,
		};
		add_weight(&before, stack->weight);
	}
	set->sorted[set->count] = (struct sorted_stack){ .before = before };
	link_forks(set);
	array_free(&set->added);
	return true;
}

void stack_set_free(struct stack_set *set)
{
	hash_free(&set->known);
	array_free(&set->added);
	free(set->sorted);
	arena_free(&set->arena);
}
