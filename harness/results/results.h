/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The results of a run so far, and the ways in which the formats group them. */
#ifndef PERFPROOF_HARNESS_RESULTS_RESULTS_H
#define PERFPROOF_HARNESS_RESULTS_RESULTS_H

#include "harness/verdict/result.h"

/* How a test counts in the totals. */
enum tally {
	TALLY_PASSED,
	TALLY_FAILED,
	TALLY_KNOWN,
	TALLY_LIMIT,
	TALLY_SKIPPED,
	TALLY_BROKEN,
	NR_TALLIES,
};

struct results {
	/* Set these before results_start(). */
	const struct catalogue *catalogue;
	const char *check_command; /* with a test's name after it, it runs that test again */
	const char *log_path; /* before results_finish(); NULL if no log is kept */

	FILE *file;
	bool is_terminal;
	int write_error; /* an errno */
	size_t planned;
	size_t counts[NR_TALLIES];
	ARRAY(const struct test_result *) all;
	struct words notes; /* about the run as a whole */
	struct text log; /* all of the TAP */
	struct arena arena;
};

void results_free(struct results *results);

enum tally tally_of(const struct test_result *result);
/* It fails the run, and not merely because known defects are asked to. */
bool is_new_failure(const struct test_result *result);
const char *results_command_for(struct results *results, const char *test);

/* The tests that show one entry of the catalogue, and nothing new. */
struct finding {
	const struct defect *defect;
	size_t nr_tests;
	const struct test_result *example;
};

struct findings {
	ARRAY(struct finding) all; /* those with the most tests first */
};

void findings_gather(struct findings *findings, const struct results *results, bool of_limits);

/* The tests that have become better, or worse, by the defect that they had or have. */
struct changed_group {
	const char *name; /* "new" or "unnamed" if there is no entry */
	size_t nr_tests;
	const char *example;
};

struct changed_groups {
	ARRAY(struct changed_group) all;
};

void changes_gather(struct changed_groups *groups, struct results *results, bool worse);

static inline const char *plural(size_t count)
{
	return count == 1 ? "" : "s";
}

#endif
