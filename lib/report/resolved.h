/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * The slow part of counting a sample, which is done on any thread: naming the addresses that the
 * report's columns are about, and finding its stack. All of it lasts as long as the sample's batch.
 */
#ifndef PERFPROOF_REPORT_RESOLVED_H
#define PERFPROOF_REPORT_RESOLVED_H

#include "report/layout.h"
#include "report/tracepoint.h"

struct resolved {
	struct frame own;
	struct frames stack;
	/* These are NULL unless a column needs them. */
	struct frame *data, *cache_line;
	struct frame *branch_ends; /* each branch's source, and then its target */
	const char *payload;
	bool is_hidden; /* the caller's */
};

struct resolving {
	const struct layout *layout;
	struct tracepoints *tracepoints; /* loaded, if the layout needs payloads */
	u64 cache_line_size;
	bool stacks, hide_unresolved;
};

/* NULL when memory has run out. It uses the batch's text. */
struct resolved *resolve_sample(const struct resolving *resolving, struct resolver *resolver,
				struct batch *batch, const struct item *item);

#endif
