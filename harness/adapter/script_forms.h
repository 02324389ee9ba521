/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The forms of the lines of "script", which depend on the fields that -F asks for. */
#ifndef PERFPROOF_HARNESS_ADAPTER_SCRIPT_FORMS_H
#define PERFPROOF_HARNESS_ADAPTER_SCRIPT_FORMS_H

#include "harness/facts/facts.h"

struct script_forms {
	const char *fields; /* between commas */
	/* Without an exact list of fields that are known here, a line may have more than it says.
	 */
	bool is_exact;
	const char *start; /* what begins both a sample and any other record */
	const char *sample; /* on one line, or the first line of one that has a stack */
	const char *branch; /* the same for a branch, whose target follows its source */
	const char *frame;
	const char *after_stack;
};

void script_forms_make(struct script_forms *forms, const struct words *arguments,
		       struct arena *arena);

/* Whether a sample has the fact @name, with these arguments. */
bool script_shows_of_sample(const struct words *arguments, const char *name);

#endif
