/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* From a test that failed to a replay: its files on a stage, and the one difference to show. */
#ifndef PERFPROOF_HARNESS_REPRODUCE_CHOOSE_H
#define PERFPROOF_HARNESS_REPRODUCE_CHOOSE_H

#include "harness/reduce/replay.h"
#include "harness/run/test_run.h"

/* The test's judgement of an output from the stage. */
struct review {
	struct judgement judgement;
	struct outcome outcome;
};

struct choice {
	/* Given: */
	const struct test_evidence *evidence;
	const struct catalogue *catalogue;
	const struct defect *wanted; /* not NULL: only a difference that this one explains */
	struct replay replay; /* with its subjects and its stage */

	/* Found: */
	struct difference_text text;
	const struct defect *defect; /* that explains it, or NULL */
	bool can_shrink; /* the good subject gets it right, and an adapter can tell */
	/* The finding may point into these. */
	struct comparison comparison;
	struct review review;
};

/* A new difference goes before a known one. Returns 1, 0 if there is none to show, or -1. */
int choice_make(struct choice *choice, struct pp_error *error);
void choice_free(struct choice *choice);

#endif
