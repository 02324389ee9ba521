/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * Sets of numbers that the user gives: CPUs, threads and times. A range includes both its ends.
 * A zeroed set has no ranges, and stands for every number. Its array is freed with array_free().
 *
 * Parsing adds to the set. It fails on anything malformed or backwards, with the option and the
 * list in the message, and may then have added the ranges before that.
 */
#ifndef PERFPROOF_SESSION_RANGES_H
#define PERFPROOF_SESSION_RANGES_H

#include "base/error.h"
#include "data/features.h"

struct range {
	u64 first, last;
};

struct ranges {
	ARRAY(struct range) all;
};

/* Numbers and ranges between commas, such as "0,2-3". @option is for the message. */
int ranges_parse(struct ranges *ranges, const char *option, const char *list,
		 struct pp_error *error);
/* True also if there are no ranges. */
bool in_ranges(const struct ranges *ranges, u64 value);
/* As perf's --time: "START,END ..." in seconds, or slices such as "10%/2" and "0%-10%". */
int times_parse(struct ranges *times, const char *list, const struct features *features,
		struct pp_error *error);
/* Takes the seconds of that @list as counted from the first sample. Slices are left as they are. */
int times_make_absolute(struct ranges *times, const char *list, const struct features *features,
			struct pp_error *error);

#endif
