/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * How to get from a frame to its caller's: one row of call frame information, compiled into a few
 * words. Registers have perf's numbers. The CFA is the frame's canonical address, as in DWARF.
 */
#ifndef PERFPROOF_ARCH_RULE_H
#define PERFPROOF_ARCH_RULE_H

#include "base/types.h"

enum { MAX_REGISTERS = 64, NO_REGISTER = 255 };

enum location_kind {
	LOCATION_UNKNOWN,
	LOCATION_NONE, /* of a return address: this is the outermost frame */
	LOCATION_REGISTER, /* the value is register + offset */
	LOCATION_CFA, /* CFA + offset */
	LOCATION_EXPRESSION,
};

/* A DWARF operation. For DW_OP_bregx the first operand is perf's number for the register. */
struct operation {
	u64 first, second;
	u32 offset; /* in the encoded expression, for branches */
	u8 code;
};

struct expression {
	size_t count;
	struct operation operations[];
};

/* Where a value is, in terms of the frame that is being left. A zeroed one is unknown. */
struct location {
	u8 kind;
	bool in_memory; /* what the kind gives is the address of the value */
	u8 base; /* the register */
	u8 target; /* in a list of saved registers: which one is restored from here */
	s32 offset;
	const struct expression *expression;
};

enum rule_flags {
	/* A signal trampoline: the next frame was interrupted, and did not call. */
	RULE_SIGNAL = 1 << 0,
	/* The registers that are not listed are all lost; normally a callee preserves some. */
	RULE_KEEPS_NONE = 1 << 1,
	/* They are all as the caller left them. */
	RULE_KEEPS_ALL = 1 << 2,
};

/* Compiled rules are allocated with only nr_saved elements of saved[]. */
struct rule {
	u8 flags, nr_saved;
	struct location cfa, stack_pointer, return_address;
	struct location saved[MAX_REGISTERS];
};

/* The value is that of the register @base, and @offset more. */
static inline struct location in_register(unsigned int base, s64 offset)
{
	return (struct location){ .kind = LOCATION_REGISTER,
				  .base = (u8)base,
				  .offset = (s32)offset };
}

/* The value is in memory, at that address. */
static inline struct location at_register(unsigned int base, s64 offset)
{
	return (struct location){ .kind = LOCATION_REGISTER,
				  .in_memory = true,
				  .base = (u8)base,
				  .offset = (s32)offset };
}

/* The same two, from the CFA. */
static inline struct location from_cfa(s64 offset)
{
	return (struct location){ .kind = LOCATION_CFA, .offset = (s32)offset };
}

static inline struct location at_cfa(s64 offset)
{
	return (struct location){ .kind = LOCATION_CFA, .in_memory = true, .offset = (s32)offset };
}

/* Whether in_register() made it. */
static inline bool is_in_register(const struct location *location)
{
	return location->kind == LOCATION_REGISTER && !location->in_memory;
}

/* The same, with @reg for its base, whatever the offset. */
static inline bool is_register(const struct location *location, unsigned int reg)
{
	return is_in_register(location) && location->base == reg;
}

/* Begins a rule in which the caller's stack pointer is the CFA, and no register is saved. */
static inline void rule_start(struct rule *rule, struct location cfa,
			      struct location return_address, u8 flags)
{
	rule->flags = flags;
	rule->nr_saved = 0;
	rule->cfa = cfa;
	rule->stack_pointer = from_cfa(0);
	rule->return_address = return_address;
}

/* The caller's value of @target is at @location. At most once for each register. */
static inline void rule_save(struct rule *rule, unsigned int target, struct location location)
{
	location.target = (u8)target;
	rule->saved[rule->nr_saved++] = location;
}

#endif
