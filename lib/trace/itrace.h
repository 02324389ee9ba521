/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* perf's --itrace option: which samples are made from a trace. */
#ifndef PERFPROOF_TRACE_ITRACE_H
#define PERFPROOF_TRACE_ITRACE_H

#include "base/error.h"

enum period_unit { PERIOD_INSTRUCTIONS, PERIOD_TICKS, PERIOD_NANOSECONDS };

enum { MOST_SYNTHESIZED_FRAMES = 1024, MOST_SYNTHESIZED_BRANCHES = 1024 };

struct itrace {
	bool given; /* otherwise each decoder has perf's defaults for its kind of trace */
	bool for_script; /* "script" and "report" have different defaults */
	bool off; /* --no-itrace */

	bool instructions; /* i */
	bool period_given;
	u64 period; /* 100 microseconds, unless it is given */
	enum period_unit period_unit;

	bool branches; /* b, c or r */
	bool calls, returns; /* c, r: only these branches. With neither, all of them */
	bool errors; /* e */
	bool first_level_cache, last_level_cache, tlb, remote_access, memory; /* f, m, t, a, M */
	bool timeless; /* Z */
	u32 frames; /* g: the longest call chain, or 0 for none */
	u32 last_branches; /* l: the longest branch stack, or 0 for none */
};

int itrace_parse(struct itrace *itrace, const char *letters, struct pp_error *error);

#endif
