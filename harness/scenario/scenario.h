/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Reads a recorded fixture into a scenario, which model.h describes. */
#ifndef PERFPROOF_HARNESS_SCENARIO_SCENARIO_H
#define PERFPROOF_HARNESS_SCENARIO_SCENARIO_H

#include "harness/scenario/model.h"

/*
 * Reads the fixture in @directory, whose binaries are in @symfs. A fixture need not have a truth,
 * and of its recording as much is taken as can be read. Free it also when this fails. Afterwards
 * any thread may read it.
 */
int scenario_read(struct scenario *scenario, const char *directory, const char *symfs,
		  struct pp_error *error);
void scenario_free(struct scenario *scenario);

/* The first sample in that microsecond, or NULL. */
const struct true_sample *scenario_sample_at(const struct scenario *scenario, u64 time);

#endif
