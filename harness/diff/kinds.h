/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Sorts the differences between two subjects into kinds, so that thousands read as a few. */
#ifndef PERFPROOF_HARNESS_DIFF_KINDS_H
#define PERFPROOF_HARNESS_DIFF_KINDS_H

#include "harness/compare/difference.h"

struct difference_kind {
	const char *name; /* "stacks that A ends sooner", where A is what was seen */
	size_t count;
	const struct difference *first;
};

struct difference_kinds {
	ARRAY(struct difference_kind) all; /* in the order of their first */
};

void sort_into_kinds(struct difference_kinds *kinds, const struct outcome *outcome,
		     struct arena *arena);

#endif
