/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * The one comparator. Items are compared kind by kind. Those of a kind are paired by their keys;
 * or, if they have only an order, by aligning them; or, if the expected ones are only some of them,
 * by searching. So a stray or a lost item costs one item, whatever follows it.
 */
#ifndef PERFPROOF_HARNESS_COMPARE_COMPARE_H
#define PERFPROOF_HARNESS_COMPARE_COMPARE_H

#include "harness/compare/frames.h"

struct expectation {
	struct facts facts;
	/* Patterns for the kinds of which it has every item, so that another is one too many. */
	struct words exhaustive;
	/* The names of facts. Items that differ in one of these have no order between them. */
	const char *apart[2];
	struct frame_context frames;
	size_t one_short_in; /* not 0: of so many stacks, one may be short */
};

/* @outcome gets a mark for each expected item that is neither optional nor unjudged, in order. */
void compare_facts(const struct expectation *expected, const struct facts *seen,
		   struct outcome *outcome);

void expectation_free(struct expectation *expected);

#endif
