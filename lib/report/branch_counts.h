/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What a report says of many branches together: their kinds, predictions and cycles. */
#ifndef PERFPROOF_REPORT_BRANCH_COUNTS_H
#define PERFPROOF_REPORT_BRANCH_COUNTS_H

#include "base/text.h"
#include "data/sample.h"

enum { NR_BRANCH_KINDS = 35 };

/* How many branches are of each type, go forwards, leave their page, and so on. */
struct branch_statistics {
	u64 of_kind[NR_BRANCH_KINDS];
	u64 typed; /* the branches that have a type; the others are not counted */
};

void branch_statistics_add(struct branch_statistics *statistics, const struct branch *branch);
/* Nothing if no branch has a type. */
void branch_statistics_print(struct text *out, const struct branch_statistics *statistics);

/* Of the branches that came from one place of a branch history, and of those that went to it. */
struct branch_counts {
	u64 sources, cycles;
	u64 iterations, iteration_cycles; /* of the loops that were cut out there */
	u64 targets, predicted, aborted;
	u64 kinds; /* a bit for each that some branch to here has */
};

struct branch_counts counts_of_source(const struct branch *branch);
struct branch_counts counts_of_target(const struct branch *branch);
void branch_counts_add(struct branch_counts *sum, const struct branch_counts *more, u64 times);
/* " (COND_BWD predicted:75.0%)" or " (cycles:3)"; " (calltrace)" if no branch was there. */
void branch_counts_print(struct text *out, const struct branch_counts *counts);

#endif
