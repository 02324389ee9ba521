/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * Works out a rule for code that has no call frame information, by following it to its return and
 * seeing where the return address comes from.
 *
 * An architecture gives a step function, which applies one instruction with the functions below.
 * Values are symbolic: each is a location in terms of the registers at the start. What a step does
 * not understand it must forget, or give the path up, because no rule is better than a wrong one.
 */
#ifndef PERFPROOF_ARCH_SCAN_H
#define PERFPROOF_ARCH_SCAN_H

#include "arch/arch.h"
#include "base/bit_pattern.h"

struct scan {
	const struct code *code;
	const struct arch *arch;
	u64 pc; /* of the instruction being followed */
	unsigned int size; /* of that instruction; 4 unless the step says otherwise */
	/* The stack pointer is @sp above what the register @base was at first; or NO_REGISTER. */
	unsigned int base;
	s64 sp;
	unsigned int conditional; /* how many of the next instructions may not run */
	bool has_called;
	struct location value[MAX_REGISTERS]; /* what each register holds, as seen from the start */
	/* What has been stored on the way, and where: at @offset from what @base was at first. */
	struct {
		unsigned int base;
		s64 offset;
		struct location value;
	} stored[32];
	unsigned int nr_stored;
};

/* Of the instruction being followed, for code_u32() and code_cursor(). */
static inline s64 scan_offset(const struct scan *scan)
{
	return (s64)(scan->pc - scan->code->pc);
}

/* Tries each path from the pc, up to a bounded length. False if none leads to a return. */
bool scan_rule(const struct arch *arch, const struct code *code, scan_fn *step, struct rule *rule);

/*
 * For call frame information that is right only at calls and branches. Follows the code to the next
 * of those, or through a jump, and joins what it did to the rule that @rule_at gives for there.
 */
bool scan_to_rule(const struct arch *arch, const struct code *code,
		  bool (*rule_at)(void *context, u64 address, struct rule *rule), void *context,
		  struct rule *rule);

/* Both at @offset from the present stack pointer. */
void scan_store(struct scan *scan, unsigned int reg, s64 offset);
void scan_load(struct scan *scan, unsigned int reg, s64 offset);

/* At @offset from the value of some register. */
void scan_store_at(struct scan *scan, unsigned int reg, struct location address, s64 offset);
/* Words, the lowest register first. */
void scan_pop(struct scan *scan, unsigned int mask);
/* The register gets the stack pointer's value, and @offset more. */
void scan_copy_stack(struct scan *scan, unsigned int reg, s64 offset);
/* To a register's present value and @offset more. False if that is not known. */
bool scan_set_stack(struct scan *scan, unsigned int reg, s64 offset);

static inline void scan_clobber(struct scan *scan, unsigned int reg)
{
	scan->value[reg] = (struct location){ .kind = LOCATION_UNKNOWN };
}

/*
 * Whether one of the few instructions before the pc is a system call. clone() leaves those without
 * information on purpose: they run in two threads, and only one of them will return.
 */
bool scan_follows_system_call(const struct code *code, struct bit_pattern system_call);

#endif
