/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* "perfproof synth spe": samples of a program's execution as Arm SPE records. docs/traces.md */
#ifndef PERFPROOF_SYNTH_SPE_H
#define PERFPROOF_SYNTH_SPE_H

#include "synth/execution.h"

enum spe_core { CORE_NEOVERSE, CORE_AMPERE, CORE_UNKNOWN, CORE_MIXED };
enum spe_thread_id { BY_CONTEXT, BY_SWITCH, BY_CONTEXT_AGAINST_SWITCH };

struct spe_options {
	struct schedule_options schedule;
	u64 period, metadata_version;
	int core, thread_id;
	bool per_thread, timeless, no_time_conv, no_physical, single_events, all_levels;
};

/* Runs the program and writes the fixture. Options that contradict each other are an error. */
int synth_spe(const struct synth_options *common, const struct spe_options *options,
	      struct pp_error *error);

#endif
