/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * Why a stack is not whole, as far as its sample and the binaries show it. This is finer than the
 * reason that an unwinder gives, since stacks that end alike can need different cures, or have
 * none.
 */
#ifndef PERFPROOF_DOCTOR_STACK_CAUSE_H
#define PERFPROOF_DOCTOR_STACK_CAUSE_H

#include "session/item.h"
#include "session/resolver.h"

enum stack_cause {
	CAUSE_NONE, /* it is whole, nothing shows that it is not, or a file is missing */
	CAUSE_DUMP_TOO_SMALL,
	CAUSE_DUMP_NOT_FILLED, /* the kernel copied less than there was room for */
	CAUSE_OTHER_STACK, /* it goes on far from its dump, as after a signal on a sigaltstack() */
	CAUSE_GENERATED_CODE,
	CAUSE_NO_UNWIND_TABLE,
	CAUSE_DEAD_END, /* there was a rule, or no registers; either way no caller was found */
	CAUSE_READING_LIMIT, /* --max-stack */
	CAUSE_RECORDING_LIMIT, /* the kernel's, on a call chain */
	CAUSE_NO_FRAME_POINTER,
	NR_STACK_CAUSES,
};

struct stack_fault {
	enum stack_cause cause;
	struct image *image; /* of the code at fault, or NULL */
};

/* The largest dump that perf takes, and the length of chain that the kernel allows by default. */
enum { LARGEST_DUMP = 65528, KERNEL_MAX_STACK = 127 };

static inline u64 chain_limit(const struct attr *attr)
{
	return attr->sample_max_stack ? attr->sample_max_stack : KERNEL_MAX_STACK;
}

/* @stack is that of the sample @item, without inlined calls. Any thread may ask. */
struct stack_fault find_stack_fault(const struct item *item, const struct stack *stack);

#endif
