/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * What a trace decoder needs to know of an A64, A32 or T32 instruction: its size, and whether and
 * how it can change the flow. Instructions are little-endian on every machine that perf runs on.
 *
 * The trace has an element for each "P0" instruction: every branch, ISB and TSTART, and on some
 * units the waits. Those that raise an exception, such as SVC, are not among them. An encoding that
 * is not known is an ordinary instruction.
 */
#ifndef PERFPROOF_CS_ETM_INSTRUCTION_H
#define PERFPROOF_CS_ETM_INSTRUCTION_H

#include "trace/decoder.h"

enum instruction_kind {
	INSTRUCTION_ORDINARY,
	INSTRUCTION_WAIT, /* WFI, WFE and their timed forms */
	INSTRUCTION_BARRIER, /* P0, and execution goes on with the next: ISB and TSTART */
	INSTRUCTION_DIRECT,
	INSTRUCTION_INDIRECT,
};

struct instruction {
	u8 kind; /* enum instruction_kind */
	u8 size;
	/* Of a branch. */
	u16 flags; /* enum trace_flags */
	bool is_conditional; /* as far as its own bits tell: one in an IT block is not */
	/* Of a direct branch. */
	bool exchanges; /* between A32 and T32 */
	s32 displacement; /* from the instruction's own address; see instruction_target() */
};

static inline bool instruction_is_branch(const struct instruction *instruction)
{
	return instruction->kind == INSTRUCTION_DIRECT || instruction->kind == INSTRUCTION_INDIRECT;
}

/* The instruction at the start of @code. False, changing nothing, if the bytes end inside it. */
bool instruction_read(struct instruction *instruction, struct bytes code, enum instruction_set set);

/* Whether @code begins with SVC. */
bool instruction_is_svc(struct bytes code, enum instruction_set set);

/* Where the direct branch at @address leads, from code of the instruction set @set. */
static inline u64 instruction_target(const struct instruction *branch, u64 address,
				     enum instruction_set set)
{
	u64 target = address + (u64)(s64)branch->displacement;

	if (set == ISA_A64)
		return target;
	/* A32 code is aligned to words, also where the T32 code that calls it is not. */
	if (branch->exchanges && set == ISA_T32)
		target &= ~UINT64_C(3);
	return (u32)target;
}

#endif
