/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Makes one sample of those that have the same event, thread, CPU and place, for counting. */
#ifndef PERFPROOF_TRACE_TALLY_H
#define PERFPROOF_TRACE_TALLY_H

#include "trace/decoder.h"

/* Belongs to one array of samples. A zeroed one is empty. */
struct tally {
	u32 recent[4 * CHUNK_SAMPLES]; /* by a digest: one more than an index */
};

/* Each of @fresh is appended to @all, or counted in the repeats of an earlier one there. */
void tally_add(struct tally *tally, struct trace_chunk *all, const struct trace_chunk *fresh);

#endif
