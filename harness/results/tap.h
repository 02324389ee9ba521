/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* TAP 13, as kselftest writes it. docs/checking.md has the line for each verdict. */
#ifndef PERFPROOF_HARNESS_RESULTS_TAP_H
#define PERFPROOF_HARNESS_RESULTS_TAP_H

#include "harness/results/results.h"

void tap_print_result(struct text *out, const struct test_result *result, size_t number,
		      struct arena *arena);
/* Comments: a line for each defect, each limit and each change, and then the totals. */
void tap_print_summary(struct text *out, struct results *results);

#endif
