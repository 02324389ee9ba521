/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The records around a synthetic trace. */
#ifndef PERFPROOF_SYNTH_AUX_AREA_H
#define PERFPROOF_SYNTH_AUX_AREA_H

#include "synth/execution.h"
#include "trace/aux.h"

/* An AUX area, and what it has collected since it was last copied out. */
struct aux_area {
	struct text bytes;
	u64 offset, run_start;
	struct sample_id owner; /* who ran last */
	bool started;
};

/* Adds an ITRACE_START the first time. */
void area_enter(struct synth_output *out, struct aux_area *area, struct sample_id id);
/* The AUX record for what came since the last. */
void area_end_run(struct synth_output *out, struct aux_area *area, u64 time, u64 flags);
void area_copy_out(struct synth_output *out, struct aux_area *area, u32 index, bool by_thread);
/* The two events of a trace, and its features. */
void add_trace_events(struct synth_output *out, const char *name, struct attr attr,
		      const struct schedule_options *schedule, u64 midr);
/* A TIME_CONV record. @zero is the time of tick 0. */
void add_clock(struct synth_output *out, u64 nanoseconds_per_tick, u64 zero);

enum { SYNTH_PMU = 8 };

#endif
