/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Rewrites golden files from perfproof's output. */
#ifndef PERFPROOF_HARNESS_RUN_GOLDEN_H
#define PERFPROOF_HARNESS_RUN_GOLDEN_H

#include "harness/run/test_run.h"

/*
 * Prints the difference of each file that changes. A file is refused unless its fixture has other
 * tests among the @runs, and they all passed. Returns how many were refused, or -1.
 */
int golden_update(const struct test_run *runs, size_t count, FILE *file, struct pp_error *error);

#endif
