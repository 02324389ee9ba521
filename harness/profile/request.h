/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What a command asks of a profile: its options, read as perf's manual describes them. */
#ifndef PERFPROOF_HARNESS_PROFILE_REQUEST_H
#define PERFPROOF_HARNESS_PROFILE_REQUEST_H

#include "harness/profile/profile.h"

/* What a table adds up. */
enum counted { COUNTS_PERIODS, COUNTS_BRANCHES, COUNTS_WEIGHTS };

enum graph_shape { GRAPH_NONE, GRAPH_TREE, GRAPH_FRACTAL, GRAPH_FLAT, GRAPH_FOLDED };
enum graph_value { GRAPH_PERCENT, GRAPH_PERIOD, GRAPH_COUNT };

struct graph_request {
	enum graph_shape shape;
	enum graph_value value;
	double least_percent;
	u64 most_branches; /* 0 for any number */
	bool callers_first;
	bool by_address; /* and not by function */
	bool with_branches; /* a stack begins with the last branches */
};

struct request {
	const struct words *arguments;
	enum counted counted;
	bool has_children, is_hierarchy, is_grouped, is_relative, hides_unresolved;
	double least_percent;
	u64 most_frames, time_quantum, group_sort_index;
	const char *parent_pattern,
		*ignored_callees; /* regular expressions; the second may be NULL */
	struct graph_request graph;
};

void request_read(struct request *request, const struct words *arguments,
		  const struct profile *profile);

static inline bool request_is_of(const struct request *request, const char *command)
{
	return same_string(request->arguments->all.at[0], command);
}

/* @letter is NULL for an option that has only a long name. */
bool request_has(const struct request *request, const char *letter, const char *name);
const char *request_value(const struct request *request, const char *letter, const char *name);

#endif
