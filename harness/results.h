/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Tells the results as they come: TAP for programs, or progress and a table for a terminal. */
#ifndef PERFPROOF_HARNESS_RESULTS_H
#define PERFPROOF_HARNESS_RESULTS_H

#include "harness/baseline.h"
#include "harness/plan.h"

enum standing {
	PASSED,
	FAILED,
	KNOWN_FAULT, /* no worse than in the baseline */
	SKIPPED,
	BROKEN, /* the harness could not run it */
	NR_STANDINGS,
};

struct result {
	const char *name, *column;
	const struct outcome *outcome; /* NULL for a test of the baseline that is no longer there */
	enum standing standing;
	struct change change;
	const char *reason; /* of a known fault; or why a test that did not run has failed */
	bool in_baseline;
	const char *command; /* that reproduces it */
};

struct cell {
	const char *suite, *column;
	size_t counts[NR_STANDINGS];
};

/* A result, kept for the reports that are written at the end. */
struct told {
	const char *name, *suite, *column;
	enum standing standing;
	const char *text; /* its lines of TAP */
};

struct results {
	FILE *file;
	int write_error; /* an errno */
	bool terminal;
	size_t planned, told, improved;
	size_t counts[NR_STANDINGS];
	ARRAY(struct cell) cells;
	ARRAY(struct told) all;
	struct words notes;
	struct text failures; /* kept for the end, on a terminal */
	struct arena arena;
};

void results_start(struct results *results, FILE *file, bool terminal, size_t planned);
/* A line about the run as a whole. */
void results_note(struct results *results, const char *format, ...) PRINTF_LIKE(2, 3);
void results_add(struct results *results, const struct result *result);
void results_finish(struct results *results);
/* NULL if there is none. Either name may be NULL, for the first with the other. */
struct cell *results_cell(const struct results *results, const char *suite, const char *column);
/* "12/14" is 12 passed of the 14 that ran. */
const char *cell_score(const struct cell *cell, struct arena *arena);
void results_print_junit(struct text *out, const struct results *results);
void results_print_html(struct text *out, struct results *results);
void results_free(struct results *results);

#endif
