/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* "--save-baseline": writes the results of a run, and keeps what the file had of other tests. */
#ifndef PERFPROOF_HARNESS_RUN_SAVE_H
#define PERFPROOF_HARNESS_RUN_SAVE_H

#include "harness/run/test_run.h"

struct saving {
	const char *path;
	const struct identity *subject;
	const struct baseline *in_use; /* whose reasons are taken if there is no file yet */
	const struct plan *plan;
	const struct test_run *runs; /* one for each selected test of the plan */
	const struct selection *selection;
	bool has_corpus;
};

int save_baseline(const struct saving *saving, struct pp_error *error);

/* Whether a baseline's test, which the selection would have chosen, no longer exists. */
bool has_vanished(const struct saving *saving, const char *test);

#endif
