/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* A sample's last branches as the start of its call graph. All lists here begin with the newest. */
#ifndef PERFPROOF_REPORT_BRANCH_HISTORY_H
#define PERFPROOF_REPORT_BRANCH_HISTORY_H

#include "session/resolver.h"

struct history_step {
	const struct branch *branch;
	u64 iterations, iteration_cycles; /* of the loop that was cut out just after it, in time */
};

/*
 * Fills @steps, which has room for @count, and returns how many it has. Of a loop it keeps one
 * iteration, so that samples that went round it more or less often have the same history.
 */
size_t history_steps(struct history_step *steps, const struct branch *branches, size_t count);

/* How many of the frames say nothing new: the sample's own, and the calls among the branches. */
size_t frames_in_history(const struct branch *branches, size_t count, const struct frame *frames,
			 size_t nr_frames);

#endif
