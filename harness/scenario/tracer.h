/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * What the kinds of "trace" statement share; only traced*.c include it. A taker reads the fields of
 * the present statement, adds bytes to an AUX area, and may add statements. It returns nothing, and
 * tells of a mistake with options_reject().
 */
#ifndef PERFPROOF_HARNESS_SCENARIO_TRACER_H
#define PERFPROOF_HARNESS_SCENARIO_TRACER_H

#include "harness/scenario/code.h"
#include "harness/scenario/execution.h"
#include "harness/scenario/options.h"

/* The AUX area of a CPU; or, if that is -1, of a thread. */
struct trace_area {
	s32 cpu, tid;
	struct text fresh; /* the unit's bytes since it last stopped */
	struct text stopped; /* what AUX records have announced, and is not yet copied out */
	u64 offset; /* of that */
	s32 last_tid; /* that ran there */
	u64 last_time;

	/* Of a CoreSight unit: */
	bool is_unit, is_on, has_started;
	size_t last_range; /* its place among the executions */
	u8 id; /* by which a formatter tells its bytes; 0 if they go through none */
};

/* Where a thread is in some code, and the places that its calls will return to. */
struct trace_walk {
	s32 tid;
	const struct made_code *code;
	unsigned int place;
	ARRAY(unsigned int) returns;
};

struct tracer {
	struct statements expanded;
	struct executions *executions;
	struct arena *arena;
	u64 pmu_type, sample_type, event_id; /* of the case's first event */
	ARRAY(struct trace_area *) areas;

	/* Of CoreSight: */
	bool is_ete, has_thread_in_vmid, has_kernel_clock;
	ARRAY(const struct made_code *) codes;
	ARRAY(struct trace_walk *) walks;

	const struct statement *statement;
	struct statement_options options; /* of that */
};

/* Finds or adds it. */
struct trace_area *tracer_area(struct tracer *t, s32 cpu, s32 tid);
/* Adds a statement, and frees @rest. */
void tracer_say(struct tracer *t, const char *keyword, struct text *rest);
/* The same for a record of the kernel's, with the sample id of the area's last thread and time. */
void tracer_say_record(struct tracer *t, const struct trace_area *area, struct text *rest);
void tracer_put_hex(struct text *out, struct bytes bytes);

#endif
