/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Which samples a command's options choose. */
#ifndef PERFPROOF_HARNESS_PROFILE_FILTER_H
#define PERFPROOF_HARNESS_PROFILE_FILTER_H

#include "harness/profile/request.h"

enum fate {
	SAMPLE_CHOSEN,
	SAMPLE_FILTERED, /* it is not shown, but is a part of a table's total */
	SAMPLE_IGNORED, /* as if it had not been taken */
};

enum fate sample_fate(const struct profile *profile, const struct request *request,
		      const struct profile_sample *sample);

/* Whether @number is in a list such as "0,2-5". */
bool is_in_ranges(const char *list, u64 number);

#endif
