/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * Reads a statement of the shape "KEYWORD [OPERAND] NAME=VALUE...". It remembers its first mistake,
 * so the caller takes all that it wants and checks once, with options_close().
 */
#ifndef PERFPROOF_HARNESS_SCENARIO_OPTIONS_H
#define PERFPROOF_HARNESS_SCENARIO_OPTIONS_H

#include "data/fields.h"
#include "util/statements.h"

struct statement_options {
	const struct statement *statement;
	const char *operand; /* double quotes keep its spaces; "" if there is none */
	struct fields fields;
	const char *mistake;
	struct arena *arena;
};

void options_open(struct statement_options *options, const struct statement *statement,
		  bool has_operand, struct arena *arena);
/* Fails with the statement's place if there was a mistake, or if an option was never taken. */
int options_close(struct statement_options *options, struct pp_error *error);
void options_reject(struct statement_options *options, const char *mistake);

/* These give @otherwise, or no bytes, if the option is not there. */
const char *options_text(struct statement_options *options, const char *name,
			 const char *otherwise);
u64 options_number(struct statement_options *options, const char *name, u64 otherwise);
struct bytes options_hex(struct statement_options *options, const char *name);
/* The value's place in @choices, such as "a|b|c". The first is the default. */
unsigned int options_choice(struct statement_options *options, const char *name,
			    const char *choices);

#endif
