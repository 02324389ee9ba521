/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* "perfproof explore": judges a subject on generated scenarios. docs/exploring.md */
#ifndef PERFPROOF_HARNESS_EXPLORE_EXPLORE_H
#define PERFPROOF_HARNESS_EXPLORE_EXPLORE_H

#include "harness/case/plan.h"

struct explore_options {
	const char *subject; /* NULL for this perfproof */
	const char *against; /* or NULL */
	const char *folder; /* for the cases; it is made if need be */
	u64 seed;
	u64 questions; /* BIT() of each that may be asked; 0 for all */
	u64 count, seconds; /* it ends at the first of the two; 0 is no limit */
	struct selection selection; /* only its shard counts */
	u64 jobs; /* 0 for one on each CPU */
	u64 timeout; /* in seconds, for one run of a subject */
};

enum explore_result {
	EXPLORE_COULD_NOT_RUN = -1, /* and the error says why */
	EXPLORE_FOUND_NOTHING,
	EXPLORE_FOUND,
	EXPLORE_ALL_SKIPPED,
};

/* Adds to the options' questions those that @names has between commas. */
int explore_choose_questions(struct explore_options *options, const char *names,
			     struct pp_error *error);

/*
 * Prints its findings and its totals on standard output, and its rate on standard error. Scenarios
 * are taken up in the order of their numbers, so the result does not depend on the jobs. After a
 * signal to stop it prints its totals, and then dies of that signal.
 */
enum explore_result explore_run(const struct explore_options *options, struct pp_error *error);

#endif
