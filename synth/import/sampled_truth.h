/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * The truth of a recorded fixture, made without any unwinder. The chains come from the workload's
 * source, and their return addresses from its disassembly. Of the origin's "perf script" it takes
 * only each sample's first frame in user space, which is the sampled pc.
 */
#ifndef PERFPROOF_SYNTH_IMPORT_SAMPLED_TRUTH_H
#define PERFPROOF_SYNTH_IMPORT_SAMPLED_TRUTH_H

#include "base/text.h"

struct sampled_truth_options {
	const char *fixture; /* with manifest, perf.data and origin.script, and symfs/ beside it */
	const char *chains;
	/*
	 * A file with the origin's "script -G", or NULL. That is without stacks, so it names the
	 * place of a sample also where the origin's unwinder loses it.
	 */
	const char *leaves;
	const char *objdump;
};

/* Adds the text of the truth file to @out. */
int sampled_truth_print(struct text *out, const struct sampled_truth_options *options,
			struct pp_error *error);

#endif
