/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The output fields: what each adds up over the hits of a row. */
#ifndef PERFPROOF_HARNESS_PROFILE_SUMS_H
#define PERFPROOF_HARNESS_PROFILE_SUMS_H

#include "harness/facts/fact.h"
#include "harness/profile/hits.h"

enum sum_kind {
	SUM_AS_COUNT,
	SUM_AS_SHARE, /* of the table's total */
	SUM_AS_MEAN, /* over the row's samples */
	SUM_AS_BRANCH_SHARE, /* of the branches in the row's stacks */
	SUM_AS_BRANCH_MEAN, /* over those branches, rounded down */
	SUM_BY_CLASS, /* a share for each class of memory access */
};

struct summed_field {
	const char *name, *alias;
	enum sum_kind kind;
	bool has_callers; /* a sample counts, once, also where it is a caller's */
	bool is_by_clock; /* threads that run side by side share their time */
	bool is_of_samples; /* each counts as 1 */
	enum cpu_mode mode; /* not MODE_UNKNOWN: only samples in this mode count */
	unsigned int weight; /* of a mean */
	u64 (*of_branch)(const struct taken_branch *branch); /* not NULL: this is what it adds up */
	const char *(*class_of)(u64 data_src, struct arena *arena);
};

/* NULL if there is none. */
const struct summed_field *summed_field_named(const char *name);

/* Of one event's hits, and with @class not NULL only of those in that class. */
u64 field_sum(const struct summed_field *field, const struct hits *hits, size_t event,
	      const char *class, struct arena *arena);

/* @part / @whole, times @scale and rounded. Halfway between two numbers, either is right. */
struct fact ratio_fact(const char *name, u64 part, u64 whole, u64 scale, struct arena *arena);

/* Scales, as the numbers are printed. */
enum { TENTHS = 10, TENTHS_OF_PERCENT = 1000, HUNDREDTHS_OF_PERCENT = 10000 };

#endif
