/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * Tells the results: as they come, in TAP or as progress on a terminal; and at the end, grouped by
 * defect. Whatever a subject printed stays text in each format.
 */
#ifndef PERFPROOF_HARNESS_RESULTS_FORMATS_H
#define PERFPROOF_HARNESS_RESULTS_FORMATS_H

#include "harness/results/results.h"

void results_start(struct results *results, FILE *file, bool is_terminal, size_t planned);
void results_note(struct results *results, const char *format, ...) PRINTF_LIKE(2, 3);
/* @result must last as long as @results. */
void results_add(struct results *results, const struct test_result *result);
void results_finish(struct results *results);

/* After results_finish(). */
void results_print_log(struct text *out, struct results *results);
void results_print_junit(struct text *out, struct results *results);
void results_print_html(struct text *out, struct results *results);

#endif
