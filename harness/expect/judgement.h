/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What an oracle is given for one test, and what it finds. */
#ifndef PERFPROOF_HARNESS_EXPECT_JUDGEMENT_H
#define PERFPROOF_HARNESS_EXPECT_JUDGEMENT_H

#include "harness/case/plan.h"
#include "harness/compare/compare.h"
#include "harness/scenario/scenario.h"

struct judgement {
	/* Given: */
	const struct test *test;
	const struct scenario *scenario; /* of a recorded fixture; otherwise NULL */
	struct words arguments, second_arguments; /* of the subject's runs */
	const char *output, *second_output;
	const char *recording; /* that the subject was given */
	const char *copy; /* the file that the subject was asked to write */
	/* perfproof is held to its own text, and is not allowed perf's deliberate choices. */
	bool is_perfproof;
	struct pp_error *error;

	/* Found: */
	struct expectation expected;
	struct mapped_files generated_maps; /* of a recording that has no scenario to hold them */
	struct facts seen;
	const char *noun; /* for the items */
	u64 digest; /* the oracle adds what it reads to it */
	const char *golden_text; /* what the golden file would be, if it were made now */
};

const char *golden_path(const struct test *test, struct arena *arena);

#endif
