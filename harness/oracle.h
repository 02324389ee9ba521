/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The ways to judge what a subject printed. Each adds its items to the outcome. */
#ifndef PERFPROOF_HARNESS_ORACLE_H
#define PERFPROOF_HARNESS_ORACLE_H

#include "harness/outcome.h"
#include "harness/plan.h"

struct hearing {
	const struct test *test;
	const char *output;
	struct outcome *outcome;
	struct pp_error *error; /* for a fault in the case or the fixture, when an oracle fails */
};

const char *fixture_file(const struct hearing *hearing, const char *name);
/* The file's text, which then counts in the test's digest; NULL if it cannot be read. */
const char *read_expected(const struct hearing *hearing, const char *path);
/* Hands each line of the fixture's truth to @take, which gives false if it is wrong. */
int read_truth(const struct hearing *hearing,
	       bool (*take)(void *context, const char *keyword, char *rest), void *context);

int judge_stacks(const struct hearing *hearing);
int judge_steps(const struct hearing *hearing);
int judge_trace(const struct hearing *hearing);
int judge_records(const struct hearing *hearing);
int judge_values(const struct hearing *hearing);
int judge_count(const struct hearing *hearing);
int judge_copy(const struct hearing *hearing, const char *path);
int judge_by_origin(const struct hearing *hearing);
int judge_by_second(const struct hearing *hearing, const char *second_output);
/* @exact: the text must be the same too, not only what it says. */
int judge_by_golden(const struct hearing *hearing, bool exact);

const char *golden_path(const struct test *test, struct arena *arena);

#endif
