/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* From a test's differences, and what the catalogue and the baseline say of them, to its verdict.
 */
#ifndef PERFPROOF_HARNESS_VERDICT_DECIDE_H
#define PERFPROOF_HARNESS_VERDICT_DECIDE_H

#include "harness/catalogue/explain.h"
#include "harness/verdict/result.h"

struct policy {
	const struct baseline *baseline; /* with a NULL path if there is none */
	bool known_defects_fail; /* --baseline none */
	const struct words *required; /* patterns for the tests that must not be skipped */
};

/* @result has its marks. These set its verdict, and choose the difference to show. */
void decide_judged(struct test_result *result, const struct test *test, const struct policy *policy,
		   const struct outcome *outcome, const struct explanation *explanation);
void decide_skipped(struct test_result *result, const struct test *test,
		    const struct policy *policy);

#endif
