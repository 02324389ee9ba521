/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * The "trace" statements of a generated fixture, which say in words what an SPE or a CoreSight unit
 * saw. They stand for the statements that would spell out the same in bytes. docs/traces.md
 */
#ifndef PERFPROOF_HARNESS_SCENARIO_TRACED_H
#define PERFPROOF_HARNESS_SCENARIO_TRACED_H

#include "data/fields.h"
#include "harness/scenario/execution.h"
#include "util/statements.h"

/*
 * Puts after each "trace" statement those that it stands for, with strings in @arena, and appends
 * what the CoreSight units saw to @executions. Fails, with the file and line, on a wrong statement.
 */
int traced_expand(struct statements *statements, struct executions *executions, struct arena *arena,
		  struct pp_error *error);

/* The fields of a "trace spe" statement; false for any other. Free them. */
bool traced_spe_record(const struct statement *statement, struct fields *fields,
		       struct arena *arena);

#endif
