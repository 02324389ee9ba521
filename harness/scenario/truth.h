/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The one reader of a fixture's "truth" file. docs/fixtures.md has its lines. */
#ifndef PERFPROOF_HARNESS_SCENARIO_TRUTH_H
#define PERFPROOF_HARNESS_SCENARIO_TRUTH_H

#include "harness/scenario/model.h"

/* Adds what the file says to @scenario. A mistake is reported with its line. */
int truth_read(struct scenario *scenario, const char *path, struct pp_error *error);

/* Goes on from *@digest with each line of the file, as baselines have it for steps and traces. */
int truth_digest_lines(const char *path, u64 *digest, struct pp_error *error);

#endif
