/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The templates of "shows" and "lacks", for text that no adapter reads. docs/cases.md */
#ifndef PERFPROOF_HARNESS_EXPECT_TEMPLATE_H
#define PERFPROOF_HARNESS_EXPECT_TEMPLATE_H

#include "harness/expect/oracles.h"

#define KIND_TEMPLATE "text"

struct template_use {
	const struct statement *statement;
	const char *template;
	const struct fields *fields; /* that fill its holes */
	const char *output;
	bool is_one_line; /* the output is the very line that must match */
};

/*
 * Looks for the template in the output from *@from on, and moves that past it. Adds an expected
 * item, and a seen one unless there is nothing like it. Fails if a hole cannot be filled.
 */
int template_judge(struct judgement *j, const struct template_use *use, const char **from);

#endif
