/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Takes out of a recording what perf 6.1 cannot read. A zeroed struct older is ready. */
#ifndef PERFPROOF_CONVERT_OLDER_H
#define PERFPROOF_CONVERT_OLDER_H

#include "data/rewrite.h"

enum dropped {
	DROPPED_ATTRS,
	DROPPED_FEATURES,
	DROPPED_RECORDS,
	DROPPED_CHAINS,
	DROPPED_COUNTERS,
	DROPPED_VECTORS,
	DROPPED_METADATA,
	NR_DROPPED
};

struct older {
	u64 dropped[NR_DROPPED];
	struct event event; /* of the record being written */
	ARRAY(u64) trace_header; /* empty if the recording's own will do */
};

static inline void describe_dropped(struct text *out, const char *what, u64 count)
{
	if (count)
		text_printf(out, "dropped %s: %" PRIu64 "\n", what, count);
}

/* Before the first record. It fails on a trace that 6.1 cannot be made to read. */
int older_prepare(struct older *older, struct writer_options *options, struct reader *reader,
		  struct pp_error *error);
/* As struct rewriter's change(). */
bool older_change(struct older *older, struct record *record);
/* A line for each kind of thing that was dropped. */
void older_describe(const struct older *older, struct text *out);
void older_free(struct older *older);

#endif
