/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Fixes in the order in which they apply: each once, and after those that it needs. */
#ifndef PERFPROOF_HARNESS_FIX_SERIES_H
#define PERFPROOF_HARNESS_FIX_SERIES_H

#include "harness/fix/fix.h"
#include "harness/fix/tree.h"
#include "util/words.h"

struct series {
	/* The caller sets these three. */
	const char *catalogue; /* the folder with a NAME/fix for each defect */
	struct tree *tree; /* a needed fix that this has already is left out */
	struct words left_out; /* names of other needed fixes to leave out */

	ARRAY(struct fix) fixes;
	struct words begun; /* the paths of those, and of the fixes whose needs are being added */
	struct arena arena;
};

/*
 * Reads the fix of the defect @name, or the file @name if it has a slash. Fails if there is none or
 * it is malformed. @fix must be freed in either case.
 */
int fix_find(struct fix *fix, const char *catalogue, const char *name, struct pp_error *error);

/* Adds that fix and what it needs. Also fails if fixes need each other. */
int series_add(struct series *series, const char *name, struct pp_error *error);
void series_free(struct series *series);

#endif
