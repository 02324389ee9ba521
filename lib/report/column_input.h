/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What a report's columns read their values from, and what they print them from. */
#ifndef PERFPROOF_REPORT_COLUMN_INPUT_H
#define PERFPROOF_REPORT_COLUMN_INPUT_H

#include "report/branch_counts.h"
#include "report/labels.h"
#include "session/batch.h"

/* Which of a sample's addresses a key is about. */
enum subject {
	SUBJECT_NONE,
	SUBJECT_CODE, /* the sampled instruction; for a row's children, each caller in turn */
	SUBJECT_FROM, /* of a branch */
	SUBJECT_TO,
	SUBJECT_DATA,
	SUBJECT_CACHE_LINE, /* the first byte of the data's */
	NR_SUBJECTS
};

/* A sample's stack, from the innermost frame. */
struct frames {
	struct frame *at;
	struct branch_counts *counts; /* for each frame, if it has a branch history; or NULL */
	size_t count;
};

/* A sample, or one branch of it, as the columns see it. What no column needs is not set. */
struct column_input {
	struct labels *labels;
	const struct features *features;
	u64 time_quantum;
	bool has_spe_records; /* the recording's trace is SPE, and is decoded into whole records */

	const struct item *item;
	const struct frame *frames[NR_SUBJECTS];
	const struct branch *branch;
	struct frames stack;
	const char *payload;
	const struct label *parent;
	struct namespace_link cgroup_namespace;
	u64 parallelism; /* how many threads were running */
	struct weight weight;
};

/* Latencies are shown only as percentages. The scale keeps the division from losing much. */
static inline u64 input_latency(const struct column_input *input)
{
	enum { LATENCY_SCALE = 1000 };

	return input->parallelism ? input->weight.period * LATENCY_SCALE / input->parallelism : 0;
}

/* What printing a key's value needs. */
struct cell {
	struct value value;
	u64 samples; /* of the row */
	int address_digits;
	bool nanoseconds;
	struct machine *machine; /* as it is at the end of the recording */
};

#endif
