/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * An oracle makes the facts that a test expects, and has an adapter read the facts that were seen.
 * It compares nothing. Each is one file here, and one row of the table in oracle.c.
 */
#ifndef PERFPROOF_HARNESS_EXPECT_ORACLE_H
#define PERFPROOF_HARNESS_EXPECT_ORACLE_H

#include "harness/case/plan.h"
#include "harness/compare/compare.h"
#include "harness/scenario/scenario.h"

struct judgement {
	/* Given: */
	const struct test *test;
	const struct scenario *scenario; /* of a recorded fixture; otherwise NULL */
	struct words arguments, second_arguments; /* of the subject's runs */
	const char *output, *second_output;
	const char *copy; /* the file that the subject was asked to write */
	/* perfproof is held to its own text, and is not allowed perf's deliberate choices. */
	bool is_perfproof;
	struct pp_error *error;

	/* Found: */
	struct expectation expected;
	struct facts seen;
	const char *noun; /* for the items */
	u64 digest; /* the oracle adds what it reads to it */
	const char *golden_text; /* what the golden file would be, if it were made now */
};

/* Fails only for a fault in the case or the fixture. */
int oracle_consult(struct judgement *judgement);
void judgement_free(struct judgement *judgement);

const char *golden_path(const struct test *test, struct arena *arena);

#endif
