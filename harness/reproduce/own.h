/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* "perfproof reduce": from a user's recording, on which two subjects disagree, to a reproducer. */
#ifndef PERFPROOF_HARNESS_REPRODUCE_OWN_H
#define PERFPROOF_HARNESS_REPRODUCE_OWN_H

#include "harness/reduce/search.h"

struct reduce_options {
	struct search_options search;
	const char *subjects[NR_SIDES]; /* the good one is NULL for this perfproof */
	const char *output;
	u64 seconds; /* for one run */
	u64 budget; /* in seconds, for making it smaller */
	bool scrubs;
};

/* 1 if it wrote the folder, 0 if the two agree, or -1. @error says why in the last two cases. */
int reduce_run(const struct reduce_options *options, struct pp_error *error);

#endif
