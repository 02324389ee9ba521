/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What is said of one test that did not pass, the same in every format. */
#ifndef PERFPROOF_HARNESS_RESULTS_DETAILS_H
#define PERFPROOF_HARNESS_RESULTS_DETAILS_H

#include "harness/verdict/result.h"

/* "0/21 samples (21 wrong)", or why it did not run. */
const char *result_headline(const struct test_result *result);

struct detail {
	const char *label; /* with the spaces that line it up; may be empty */
	const char *text; /* may hold anything that a subject printed */
	bool is_command;
};

struct details {
	ARRAY(struct detail) all;
};

/* How its run ended, its first difference, its standard error, and the command that shows it. */
void result_details(struct details *details, const struct test_result *result, struct arena *arena);

#endif
