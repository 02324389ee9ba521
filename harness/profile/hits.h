/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * A hit is one thing that a table counts: a sample where it was taken, the same sample in one of
 * its callers, or one of its branches.
 */
#ifndef PERFPROOF_HARNESS_PROFILE_HITS_H
#define PERFPROOF_HARNESS_PROFILE_HITS_H

#include "harness/profile/frames.h"

struct hit {
	const struct profile_sample *sample;
	const struct site *code;
	const struct taken_branch *branch; /* or NULL */
	const char *parent; /* or NULL */
	u64 amount; /* what the table adds up: the period, the weight, or 1 for a branch */
	u64 weights[3];
	bool is_own; /* and not a caller's */
	bool is_filtered;
	struct sample_stack stack; /* the part that belongs in its row's graph */
};

/* Those of one sample are together, and its own is the first. */
struct hits {
	ARRAY(struct hit) all;
};

/* Appends those of all events. */
void hits_find(struct hits *hits, const struct profile *profile, const struct request *request);

/* Whether hit number @i is a caller's, of a sample that an earlier one already stands for. */
static inline bool hit_is_repeated(const struct hits *hits, size_t i)
{
	return i && !hits->all.at[i].is_own && hits->all.at[i - 1].sample == hits->all.at[i].sample;
}

#endif
