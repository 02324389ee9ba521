/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * Works out a rule for code that has no call frame information, by following it to its return and
 * seeing where the return address comes from. For instruction sets with 32-bit instructions.
 */
#ifndef PERFPROOF_ARCH_SCAN_H
#define PERFPROOF_ARCH_SCAN_H

#include "arch/arch.h"

struct scan {
	const struct code *code;
	const struct arch *arch;
	u64 pc; /* of the instruction being followed */
	s64 sp; /* how far the stack pointer has moved */
	struct location value[MAX_REGISTERS]; /* what each register holds, as seen from the start */
	struct {
		s64 offset;
		struct location value;
	} stored[32];
	unsigned int nr_stored;
};

enum scan_step {
	SCAN_NEXT,
	SCAN_JUMP, /* to the target */
	SCAN_EITHER,
	SCAN_RETURN, /* to the address in the link register */
	SCAN_LOST,
};

/* Applies one instruction. A branch sets *@distance. */
typedef enum scan_step scan_fn(struct scan *scan, u32 instruction, s64 *distance);

bool scan_rule(const struct arch *arch, const struct code *code, scan_fn *step, struct rule *rule);

/* Both at @offset from the present stack pointer. */
void scan_store(struct scan *scan, unsigned int reg, s64 offset);
void scan_load(struct scan *scan, unsigned int reg, s64 offset);

static inline void scan_clobber(struct scan *scan, unsigned int reg)
{
	scan->value[reg] = (struct location){ LOCATION_UNKNOWN };
}

/*
 * Whether one of the few instructions before the pc is a system call. clone() leaves those without
 * information on purpose: they run in two threads, and only one of them will return.
 */
bool scan_follows_system_call(const struct code *code, u32 mask, u32 system_call);

#endif
