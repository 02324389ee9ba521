/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * A copy of the trace unit's return stack. The unit pushes at each call, and leaves out the target
 * of an indirect branch if it can pop it. Its stack has at most 15 entries, and loses the oldest.
 * This one may be deeper: what the unit has lost, it never refers to. A zeroed one is empty.
 */
#ifndef PERFPROOF_CS_ETM_RETURN_STACK_H
#define PERFPROOF_CS_ETM_RETURN_STACK_H

#include "cs-etm/packet.h"

enum { RETURN_STACK_DEPTH = 16 };

struct return_stack {
	struct etm_address ring[RETURN_STACK_DEPTH];
	unsigned int top, count;
};

static inline void return_stack_push(struct return_stack *stack, struct etm_address address)
{
	stack->ring[++stack->top % RETURN_STACK_DEPTH] = address;
	stack->count = MIN(stack->count + 1, RETURN_STACK_DEPTH);
}

/* NULL if it is empty. */
static inline const struct etm_address *return_stack_pop(struct return_stack *stack)
{
	if (!stack->count)
		return NULL;
	stack->count--;
	return &stack->ring[stack->top-- % RETURN_STACK_DEPTH];
}

#endif
