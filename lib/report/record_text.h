/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Records other than samples, as "perf report -D" and "perf script --show-*-events" print them. */
#ifndef PERFPROOF_REPORT_RECORD_TEXT_H
#define PERFPROOF_REPORT_RECORD_TEXT_H

#include "data/header.h"

/* From "PERF_RECORD_" to the last newline. */
void print_record(struct text *out, const struct record *record);
/* Only what follows its name, without a newline. */
void print_auxtrace_error(struct text *out, const struct record *record);

#endif
