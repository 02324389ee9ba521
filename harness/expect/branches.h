/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What a report tells of branches beside its rows. */
#ifndef PERFPROOF_HARNESS_EXPECT_BRANCHES_H
#define PERFPROOF_HARNESS_EXPECT_BRANCHES_H

#include "harness/facts/facts.h"
#include "harness/profile/hits.h"

/* The part of the branches that is of each type, goes each way, or leaves its page. */
void expect_branch_types(struct facts *facts, const struct hits *hits);
/* For --total-cycles: the cycles of each block of code, which go by the branch that ends it.
 * Their shares are of the cycles of @hits, which are one event's, or of those of @all. */
void expect_blocks(struct facts *facts, const struct hits *hits, const struct hits *all,
		   const struct fact_item *table);

#endif
