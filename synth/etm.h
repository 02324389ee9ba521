/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* "perfproof synth etm": a program's execution as CoreSight trace. docs/traces.md */
#ifndef PERFPROOF_SYNTH_ETM_H
#define PERFPROOF_SYNTH_ETM_H

#include "synth/execution.h"

enum etm_thread_id { ID_IN_CONTEXT, ID_IN_VMID, ID_IN_BOTH, ID_NOT_TRACED };
enum etm_clock { CLOCK_FAST, CLOCK_SLOW, CLOCK_ZERO, CLOCK_NONE };

struct etm_options {
	struct schedule_options schedule;
	int thread_id, clock;
	u64 header_version;
	u64 overflow, noise; /* in every so-manyth slice, or 0 */
	bool per_thread, raw, shared_sink, sink_ids, lose_id, return_stack;
	bool snapshot, cut, no_padding, traced_switches, kernel;
};

/* Runs the program and writes the fixture. Options that contradict each other are an error. */
int synth_etm(const struct synth_options *common, const struct etm_options *options,
	      struct pp_error *error);

#endif
