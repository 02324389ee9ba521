/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Runs one test, from its scenario to its verdict. Any thread may. */
#ifndef PERFPROOF_HARNESS_RUN_TEST_RUN_H
#define PERFPROOF_HARNESS_RUN_TEST_RUN_H

#include "harness/scenario/cache.h"
#include "harness/subject/probe.h"
#include "harness/verdict/decide.h"

/* What the tests of one "check" share. */
struct test_context {
	struct prober *prober; /* of the subject */
	/* Of each program that a case names with "subject"; those that cannot be run are not here.
	 */
	ARRAY(struct prober *) others;
	const struct catalogue *catalogue;
	struct policy policy;
	struct scenario_cache scenarios;
	bool in_guest;
};

struct test_run {
	const struct test *test;
	const char *scratch; /* a directory of its own, which it makes */
	struct test_result result;
};

void test_run(struct test_context *context, struct test_run *run);

#endif
