/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* "perfproof check": judges a subject on the selected tests. */
#ifndef PERFPROOF_HARNESS_RUN_CHECK_H
#define PERFPROOF_HARNESS_RUN_CHECK_H

#include "harness/case/plan.h"

struct check_options {
	const char *subject; /* NULL for this perfproof */
	const char *share; /* with tests/ and fixtures/; NULL to look beside the program */
	const char *corpus;
	const char *baseline; /* a file or "none"; NULL to go by the catalogue */
	const char *save_baseline, *junit, *html, *log;
	const char *required; /* suites between commas, in which a skip is a failure */
	const char *defect; /* not NULL: only the tests that can show this one */
	struct selection selection;
	unsigned int jobs, seconds;
	bool list, update_golden, in_guest, keep;
};

enum check_result { CHECK_PASSED, CHECK_FAILED, CHECK_ALL_SKIPPED, CHECK_COULD_NOT_RUN };

/* Prints to standard output. @error is set with CHECK_COULD_NOT_RUN. */
enum check_result check_run(const struct check_options *options, struct pp_error *error);

#endif
