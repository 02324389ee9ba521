/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What processors executed while they were traced, in the order in which it happened. */
#ifndef PERFPROOF_HARNESS_SCENARIO_EXECUTION_H
#define PERFPROOF_HARNESS_SCENARIO_EXECUTION_H

#include "base/array.h"

enum execution_kind {
	EXECUTION_RUN, /* @tid begins a slice on @cpu */
	EXECUTION_RANGE, /* it runs @count instructions from @start; the last is a @branch */
	EXECUTION_STOP, /* tracing stops on @cpu */
};

struct execution {
	enum execution_kind kind;
	s32 cpu, tid;
	u64 start, count;
	/* "call", "return", "jcc", "jmp", "syscall", "sysret", "interrupt", "int", "iret" or "" */
	const char *branch;

	/* Only a generated fixture knows these: */
	u64 time; /* of a slice, if it begins with a time stamp; else 0 */
	const struct code_instruction *code; /* the first of a range's instructions */
	const char *function; /* that has the range */
};

struct executions {
	ARRAY(struct execution) all;
};

#endif
