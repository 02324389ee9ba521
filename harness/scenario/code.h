/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * A made-up function for a trace unit to follow: plain instructions and every kind of branch, in an
 * order that a seed gives. It computes nothing, so a conditional branch may go either way, and an
 * indirect one anywhere. The encodings are those of the Arm Architecture Reference Manual.
 *
 * Direct jumps and calls lead forward, so a walk that takes no conditional branch comes to
 * CODE_DISPATCH. Only that jump is needed to reach the tails after it.
 */
#ifndef PERFPROOF_HARNESS_SCENARIO_CODE_H
#define PERFPROOF_HARNESS_SCENARIO_CODE_H

#include "base/types.h"

enum code_set { CODE_A64, CODE_A32, CODE_T32 };
#define CODE_SET_NAMES "a64|a32|t32"

enum code_kind {
	CODE_PLAIN,
	CODE_JUMP,
	CODE_CONDITIONAL,
	CODE_CALL,
	CODE_INDIRECT_JUMP,
	CODE_INDIRECT_CALL,
	CODE_RETURN,
	CODE_SYSTEM_CALL,
	CODE_EXCEPTION_RETURN, /* a plain instruction, unless the set is A64 */
	NR_CODE_KINDS,
};

/* Places among the instructions. Those before the first are random. */
enum {
	CODE_DISPATCH = 96,
	CODE_SYSTEM_CALL_TAIL, /* a plain instruction and the system call */
	CODE_PLAIN_TAIL = CODE_SYSTEM_CALL_TAIL + 2, /* a plain one and an indirect jump */
	CODE_RETURN_TAIL = CODE_PLAIN_TAIL + 2, /* a plain one and the exception return */
	NR_CODE_INSTRUCTIONS = CODE_RETURN_TAIL + 2,
};

struct code_instruction {
	u64 address;
	u8 bytes[sizeof(u32)], size;
	enum code_kind kind;
	unsigned int target; /* the place that a direct branch leads to */
};

struct made_code {
	const char *name;
	enum code_set set;
	struct code_instruction at[NR_CODE_INSTRUCTIONS];
};

/* Fills in the instructions for the code's set, one after the other from @start. */
void code_make(struct made_code *code, u64 start, u64 seed);

#endif
