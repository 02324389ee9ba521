/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What came of one test, in words and numbers that outlast the facts they were drawn from. */
#ifndef PERFPROOF_HARNESS_VERDICT_RESULT_H
#define PERFPROOF_HARNESS_VERDICT_RESULT_H

#include "harness/catalogue/catalogue.h"
#include "harness/verdict/baseline.h"

enum verdict {
	VERDICT_PASS,
	VERDICT_KNOWN, /* the catalogue explains each difference, or the baseline has it */
	VERDICT_LIMIT, /* the same, and all by limits */
	VERDICT_SKIP,
	VERDICT_NEW,
	VERDICT_UNREADABLE,
	VERDICT_BROKEN, /* the harness could not run it */
};

struct test_result {
	const char *name;
	const char *column; /* in the table of suites by architectures */
	enum verdict verdict;
	bool fails; /* the run as a whole */
	/* Why it was skipped, or is broken; why a skip fails; or the baseline's own reason. */
	const char *reason, *skip_reason;

	struct marks marks;
	const char *score; /* "77/97 samples (20 short)" */
	const char *fault; /* "the subject was killed by signal 11 (SEGV)", or NULL */
	struct difference_text first; /* @where is NULL if there is none */
	const char *symptom; /* the kind of what is new, as "wrong sample comm"; or NULL */
	struct words messages; /* some lines of the subject's standard error */
	const char *command; /* that shows it again */
	bool uses_scratch; /* the command names a file that was made for the test */

	ARRAY(const struct defect *) defects;
	bool is_explained; /* it has differences, and those defects account for them all */
	const struct defect *comeback; /* see struct explanation */

	const struct baseline_entry *before; /* or NULL */
	struct change change;

	const char *warning; /* about the case, or NULL */
	const char *golden_text;
	struct arena arena;
};

void test_result_free(struct test_result *result);

/* The names of its defects, between @separator. Limits count only if it has nothing else. */
const char *result_defect_names(const struct test_result *result, const char *separator,
				struct arena *arena);
/* Whether it is counted under that entry, by the same rule. */
bool result_shows(const struct test_result *result, const struct defect *defect);

#endif
