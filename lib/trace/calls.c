// SPDX-License-Identifier: LGPL-2.1-or-later
#include "trace/calls.h"

/* Calls that never return, as under longjmp, must not add up without end. */
enum { DEEPEST = 4 * MOST_SYNTHESIZED };

struct call_stack {
	ARRAY(struct open_call {
		u64 returns_to;
		u8 mode;
	}) open;
};

static void return_to(struct call_stack *stack, u64 address)
{
	/* The trace stopped before it told the target. */
	if (!address && stack->open.count)
		stack->open.count--;
	for (size_t i = stack->open.count; address && i--;) {
		if (stack->open.at[i].returns_to == address) {
			stack->open.count = i;
			return;
		}
	}
}

bool calls_follow(struct calls *calls, const struct trace_sample *branch)
{
	struct call_stack *stack = hash_get_or_new(&calls->threads, (u32)branch->thread->tid,
						   &calls->arena, sizeof(*stack));
	bool is_exception = branch->flags & (TRACE_SYSCALL | TRACE_INTERRUPT);

	if (!stack)
		return false;
	if (branch->flags & TRACE_AFTER_LOSS || stack->open.count == DEEPEST)
		stack->open.count = 0;
	/* A handler that is not traced is not seen to return either. */
	if (is_exception && branch->flags & TRACE_END)
		return true;
	if (branch->flags & TRACE_RETURN)
		return_to(stack, branch->addr);
	return !(branch->flags & TRACE_CALL) ||
	       array_add(&stack->open, (struct open_call){ .returns_to = branch->ip + branch->size,
							   .mode = branch->mode });
}

bool calls_chain(const struct calls *calls, const struct trace_sample *sample, size_t most,
		 struct arena *arena, struct numbers *chain)
{
	const struct call_stack *stack = hash_get(&calls->threads, (u32)sample->thread->tid);
	size_t depth = stack ? stack->open.count : 0, count = MIN(depth + 1, most);
	u8 mode = MODE_UNKNOWN;

	/* Each address may need a marker before it. */
	*chain = (struct numbers){ .at = arena_array(arena, 2 * count, sizeof(u64)) };
	for (size_t i = 0; chain->at && i < count; i++) {
		struct open_call call = { .returns_to = sample->ip, .mode = sample->mode };
		u64 marker;

		if (i)
			call = stack->open.at[depth - i];
		marker = call.mode == MODE_USER ? CONTEXT_USER : CONTEXT_KERNEL;
		if (call.mode != mode)
			chain->at[chain->count++] = marker;
		mode = call.mode;
		chain->at[chain->count++] = call.returns_to;
	}
	return chain->at;
}

void calls_free(struct calls *calls)
{
	hash_for_each(slot, &calls->threads)
		array_free(&((struct call_stack *)slot->value)->open);
	hash_free(&calls->threads);
	arena_free(&calls->arena);
}
