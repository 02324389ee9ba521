/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The stacks of a row's samples, merged into a tree with one frame at each node. */
#ifndef PERFPROOF_HARNESS_PROFILE_CALLS_H
#define PERFPROOF_HARNESS_PROFILE_CALLS_H

#include "harness/profile/hits.h"

struct call_sums {
	u64 amount, samples;
};

/* Of the branches that a node is one end of. */
struct call_branches {
	u64 count, predicted, aborted, cycles;
	bool is_target;
};

struct call_node {
	const struct site *site; /* NULL at the root, which is no frame */
	struct call_sums through; /* the stacks that come here */
	struct call_sums ending; /* those of them that go no further */
	struct call_branches branches;
	struct call_node *parent;
	struct call_node *first_child, *next_sibling; /* the largest first */
};

/* Of one event's hits. */
struct call_node *calls_merge(const struct hits *hits, size_t event,
			      const struct graph_request *graph, struct arena *arena);

#endif
