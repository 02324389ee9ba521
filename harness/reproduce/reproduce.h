/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* "perfproof reproduce": from a failing test to a folder for a mail. docs/reporting.md */
#ifndef PERFPROOF_HARNESS_REPRODUCE_REPRODUCE_H
#define PERFPROOF_HARNESS_REPRODUCE_REPRODUCE_H

#include "base/error.h"

struct reproduce_options {
	const char *subject; /* NULL for this perfproof */
	const char *good; /* a subject that gets it right; NULL for this perfproof */
	const char *test; /* a pattern, of which the first failing test is taken; or NULL */
	const char *defect; /* not NULL: the difference must be one of this defect */
	const char *output;
	const char *share, *corpus; /* as for "check"; either may be NULL */
	const char *tree; /* a kernel tree to make the fix into a patch for, or NULL */
	const char *fixes; /* what follows "Fixes: " in the report, or NULL */
	u64 seconds;
	bool in_guest;
};

/* 1 if it wrote the folder, 0 if no test fails, or -1. @error says why in the last two cases. */
int reproduce_run(const struct reproduce_options *options, struct pp_error *error);

#endif
