/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * What happened on the machine of a recorded fixture: its samples and their stacks, the code that a
 * trace unit saw, the operations that SPE sampled, and where files were mapped. All that is judged
 * comes from the fixture's truth. Its recording adds whole addresses and paths, and the samples
 * that the truth passes over. docs/fixtures.md
 *
 * The scenario of a generated fixture is the case's own statements; see written.h.
 */
#ifndef PERFPROOF_HARNESS_SCENARIO_MODEL_H
#define PERFPROOF_HARNESS_SCENARIO_MODEL_H

#include "data/fields.h"
#include "harness/scenario/execution.h"
#include "harness/scenario/mapped.h"
#include "harness/scenario/sample.h"

/* A stack that the program's source allows. */
struct true_chain {
	const char *phase;
	ARRAY(struct frame_rule) frames;
};

struct scenario {
	/* From the manifest. */
	struct words unnamed; /* the files whose symbols the fixture cannot give */
	struct words command; /* that made it */
	const char *kernel; /* the release that recorded it, or NULL */
	struct words printer; /* the perf that printed its texts: "6.1 s390x libdw big native" */

	bool has_truth;
	u64 truth_digest;
	bool callers_are_recorded; /* by the kernel, and not unwound */
	ARRAY(struct true_chain) chains;
	ARRAY(struct true_sample) samples; /* those of the truth first, in its order */
	struct executions executions;
	bool has_no_order_between_cpus;
	ARRAY(struct fields) operations;

	struct mapped_files files;
	struct hash samples_by_time;
	ARRAY(struct words *) file_classes;
	struct arena arena;
};

#endif
