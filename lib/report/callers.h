/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * The stacks of a report. While the recording is read, each distinct one is only stored, so time
 * and memory do not depend on how many rows it passes through. Afterwards they give the callers'
 * rows their children, and each row learns which stacks make its call graph.
 *
 * A stored stack is its event's index and then its sites' numbers, in the order of the call graph.
 * Its owner is the row that its samples were counted in.
 *
 * Not thread-safe. A function that gives false has run out of memory.
 */
#ifndef PERFPROOF_REPORT_CALLERS_H
#define PERFPROOF_REPORT_CALLERS_H

#include "report/sites.h"
#include "report/stack_set.h"

enum { EVENT_WORD, FIRST_SITE_WORD };

/*
 * Neighbours in the sorted set that are in a row's call graph from the same word on. A row's own
 * stacks are there whole. Any other is there from where it first comes to the row.
 */
struct stack_run {
	u32 first, word;
};

/* Set up @sites, and zero the rest. */
struct callers {
	struct sites sites;
	struct stack_set set;
	ARRAY(u32) words; /* of the stack that is being added */
	struct stack_run *runs; /* each row's are together, from its first_run on */
};

/* The stack of a sample that was counted in @row. */
bool callers_add(struct callers *callers, const struct column_input *input, struct member *member,
		 struct row *row);

/* After the last stack: adds it up in the rows that it passes through. */
bool callers_sum(struct callers *callers);
/* After that: collects the runs of each row, but for those whose nr_runs the caller has zeroed. */
bool callers_collect_runs(struct callers *callers);
/* The stack after the last of one of @row's runs. */
u32 callers_run_end(const struct callers *callers, const struct row *row, struct stack_run run);

void callers_free(struct callers *callers);

#endif
