/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What "c2c" counts of memory accesses: where each was served, and whether another CPU had it. */
#ifndef PERFPROOF_HARNESS_PROFILE_SHARING_H
#define PERFPROOF_HARNESS_PROFILE_SHARING_H

#include "harness/profile/profile.h"

struct access_list {
	ARRAY(const struct profile_sample *) all;
};

struct access_counter {
	const char *name;
	/* Choices between bars. Each has terms that must hold, or after "!" must not. */
	const char *rule;
};

/* The last has no name. */
extern const struct access_counter access_counters[];

struct access_sums {
	u64 count, weight;
};

/* Of those that the counter of that name counts. */
struct access_sums count_accesses(const struct access_list *list, const char *counter,
				  struct arena *arena);

/* The NUMA node of a CPU, and of a physical address. -1 if the scenario does not say. */
s64 node_of_cpu(const struct profile *profile, s32 cpu);
s64 node_of_memory(const struct profile *profile, u64 address);

#endif
