/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* perf's --itrace option: which samples are made from a trace. */
#ifndef PERFPROOF_TRACE_ITRACE_H
#define PERFPROOF_TRACE_ITRACE_H

#include "base/error.h"

enum { MOST_SYNTHESIZED = 1024 }; /* frames in a chain, and branches in a stack */

struct itrace {
	bool off; /* --no-itrace */
	bool for_script; /* "script" and "report" have different defaults */
	bool only_packets; /* nothing is decoded, but trace_dump() works */
	bool whole_records; /* samples keep the decoder's own account of them */
	const char *decoder; /* --decoder: the engine for CoreSight; NULL for the default */

	bool instructions; /* i */
	u64 period; /* in instructions or records; 0 for the decoder's default */
	bool branches; /* b, c or r */
	bool calls, returns; /* c, r: only these branches. With neither, all of them */
	bool errors; /* e */
	bool first_level_cache, last_level_cache, tlb, remote_access, memory; /* f, m, t, a, M */
	bool timeless; /* Z */
	bool trusts_timestamps; /* T: they are of the kernel's clock, whatever the units say */
	bool is_default; /* no kind of sample was asked for, so itrace_complete() chose */
	u32 frames; /* g: the longest call chain, or 0 for none */
	u32 last_branches; /* l: the longest branch stack, or 0 for none */
};

/* Adds to what is chosen already. It fails on a letter that is not supported, or a bad number. */
int itrace_parse(struct itrace *itrace, const char *letters, struct pp_error *error);
/* Whether any kind of sample was asked for. */
bool itrace_chooses(const struct itrace *itrace);
/* Chooses perf's defaults, if none was. */
void itrace_complete(struct itrace *itrace);

#endif
