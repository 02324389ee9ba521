/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * Makes the recording in a replay's stage smaller, by every cut after which the finding is still
 * there. The recording that is left always shows the finding, whenever it stops.
 */
#ifndef PERFPROOF_HARNESS_REDUCE_SHRINK_H
#define PERFPROOF_HARNESS_REDUCE_SHRINK_H

#include <stdio.h>
#include <time.h>

#include "harness/reduce/cut.h"
#include "harness/reduce/replay.h"

struct shrinker {
	/* Given: */
	struct replay *replay;
	FILE *progress; /* gets a line after each kind of part; may be NULL */
	time_t deadline; /* after it no part is tried any more */

	/* Found: */
	struct inventory left; /* the caller frees it */
	bool ran_out_of_time;
};

/* False if the finding needs the very bytes that it was found in. Then nothing else may follow. */
bool shrink_begin(struct shrinker *shrinker);
/* Only samples and the ends of their stacks, which no other perf can miss. */
void shrink_samples(struct shrinker *shrinker);
/* Other records, events, features and build ids. */
void shrink_context(struct shrinker *shrinker);
/* Replaces names, and clears memory. It takes no notice of the deadline. */
void shrink_scrub(struct shrinker *shrinker);

#endif
