/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Runs one test, from its scenario to its verdict. Any thread may. */
#ifndef PERFPROOF_HARNESS_RUN_TEST_RUN_H
#define PERFPROOF_HARNESS_RUN_TEST_RUN_H

#include "harness/expect/oracle.h"
#include "harness/run/invocation.h"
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

/* All that a verdict was drawn from. It lasts only as long as the call that is given it. */
struct test_evidence {
	struct invocation *first, *second; /* the second has run only in a "parity second" case */
	const struct judgement *judgement;
	const struct outcome *outcome;
	const struct setting *setting;
	const struct explanation *explanation;
};

struct test_run {
	const struct test *test;
	const char *scratch; /* a directory of its own, which it makes */
	unsigned int seconds; /* for one run of the subject; 0 for the subject's own limit */
	struct test_result result;
	/* Not NULL: called once @result has its verdict, unless the test is skipped or broken. */
	void (*inspect)(void *inspector, const struct test_evidence *evidence);
	void *inspector;
};

void test_run(struct test_context *context, struct test_run *run);

#endif
