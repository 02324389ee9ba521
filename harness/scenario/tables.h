/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * How far a sample's stack follows from the call frame information in its binaries.
 *
 * perf promises no more than that. Stubs and start-up code may have none, some of glibc's and
 * clang's is wrong, and an epilogue's names slots that the dump lacks. There an unwinder can only
 * stop or guess, so a case with "by-tables" leaves those frames out.
 *
 * This never supplies an expected frame. It only follows the tables while they agree with the
 * truth.
 */
#ifndef PERFPROOF_HARNESS_SCENARIO_TABLES_H
#define PERFPROOF_HARNESS_SCENARIO_TABLES_H

#include "harness/scenario/mapped.h"
#include "harness/scenario/sample.h"

/* Sets the sample's @tabled and its traits, which are made in @arena. */
void tables_follow(struct true_sample *sample, const struct record *record,
		   const struct mapped_files *files, struct arena *arena);

#endif
