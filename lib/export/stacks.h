/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The stacks of one event as a tree, from each thread's name down to the leaves. */
#ifndef PERFPROOF_EXPORT_STACKS_H
#define PERFPROOF_EXPORT_STACKS_H

#include "base/string_pool.h"
#include "report/call_tree.h"
#include "session/filter.h"

/* What a label's address says. */
enum stack_part { PART_USER, PART_KERNEL, PART_INLINED, PART_THREAD, PART_CUT };

struct stacks {
	bool annotated; /* frames of different parts are told apart, and a cut stack says why */
	const struct event *event; /* the first that has a sample; as in stackcollapse-perf.pl */
	struct call_node root;
	struct call_trees trees;
	struct string_pool names;
};

/*
 * Reads the session to its end. @stacks is zeroed but for @annotated; free it also after a failure.
 */
int stacks_fill(struct stacks *stacks, struct session *session, const struct filter *filter,
		struct pp_error *error);
void stacks_free(struct stacks *stacks);

#endif
