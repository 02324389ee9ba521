/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What each thread of a traced program did, as the samples that a decoder should make of it. */
#ifndef PERFPROOF_HARNESS_EXECUTED_H
#define PERFPROOF_HARNESS_EXECUTED_H

#include "base/hash.h"
#include "harness/oracle.h"

enum { MOST_TRACED_VALUES = 16 };

/* One line of "script -F tid,cpu,flags,ip,addr", with the stack or the branches that go with it. */
struct traced_line {
	s32 cpu;
	char kind[12]; /* "call", "tr strt" and so on; empty if it does not count */
	u8 count;
	bool begins; /* a stretch of trace, which is one item of the test */
	u64 values[MOST_TRACED_VALUES]; /* the ip, then the target, the callers or the branches */
};

struct traced_thread {
	u64 key; /* the tid, and above it the CPU if the trace has no order between CPUs */
	ARRAY(struct traced_line) lines;
	ARRAY(u64) calls;
	bool begins;
};

struct traced_threads {
	ARRAY(struct traced_thread *) all;
	bool by_cpu;
};

/* Where a trace ends is judged with the flags, and not with the branches. */
enum traced_view {
	VIEW_INSTRUCTIONS,
	VIEW_BRANCHES,
	VIEW_FLAGS,
	VIEW_CALLS,
	VIEW_RETURNS,
	VIEW_STACKS,
	VIEW_LAST_BRANCHES
};

struct traced_thread *traced_thread(struct traced_threads *threads, s32 tid, s32 cpu);
void traced_threads_free(struct traced_threads *threads);
/* From the fixture's truth. Every @period-th instruction of a CPU is sampled. */
int executed_read(struct traced_threads *threads, const struct hearing *hearing,
		  enum traced_view view, u64 period);

#endif
