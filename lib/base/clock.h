/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The clock for time limits and rates. */
#ifndef PERFPROOF_BASE_CLOCK_H
#define PERFPROOF_BASE_CLOCK_H

#include <time.h>

#include "base/types.h"

static inline u64 monotonic_ns(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return (u64)now.tv_sec * NSEC_PER_SEC + (u64)now.tv_nsec;
}

#endif
