/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Judges a subject on a sketch, just as "check" would on its case. */
#ifndef PERFPROOF_HARNESS_EXPLORE_JUDGE_H
#define PERFPROOF_HARNESS_EXPLORE_JUDGE_H

#include "harness/explore/sketch.h"
#include "harness/run/test_run.h"

struct judge_subject {
	struct subject subject;
	struct prober prober;
	struct test_context context; /* its prober is NULL if the subject is not open */
};

/* It points into itself, and so must not be moved. */
struct judge {
	struct judge_subject judged, against;
	struct catalogue catalogue;
	struct programs programs;
	ARRAY(struct fixture) stored;
	struct baseline no_baseline;
	struct words none_required;
	const char *scratch, *fixtures;
	unsigned int seconds; /* for one run */
	struct arena arena;
};

/*
 * @judge is zeroed. @subject is NULL for this perfproof, and @against for none. Fails if one cannot
 * be started. Close the judge also then.
 */
int judge_open(struct judge *judge, const char *subject, const char *against, unsigned int seconds,
	       struct pp_error *error);
void judge_close(struct judge *judge);

/*
 * Any thread may call it, each with a @slot of its own. One run may last @seconds. A sketch that is
 * no test is skipped. The result "fails" if it has a new difference, and is worse than that of the
 * other subject if there is one; or if it is broken. Free it with test_result_free().
 */
void judge_sketch(struct judge *judge, const struct sketch *sketch, size_t slot,
		  unsigned int seconds, struct test_result *result);

#endif
