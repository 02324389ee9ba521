/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* For a person: progress, and then what is new, each known defect, and the totals. */
#ifndef PERFPROOF_HARNESS_RESULTS_TERMINAL_H
#define PERFPROOF_HARNESS_RESULTS_TERMINAL_H

#include "harness/results/results.h"

void terminal_print_note(struct text *out, const char *note);
void terminal_print_progress(struct text *out, const struct results *results);
void terminal_print_summary(struct text *out, struct results *results);

/* Two sentences, which count the defects first and then the tests. */
const char *results_totals(struct results *results);

#endif
