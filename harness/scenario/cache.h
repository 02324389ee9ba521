/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Many tests share a fixture, whose scenario is read once. Any thread may ask. */
#ifndef PERFPROOF_HARNESS_SCENARIO_CACHE_H
#define PERFPROOF_HARNESS_SCENARIO_CACHE_H

#include <pthread.h>

#include "harness/scenario/scenario.h"

struct scenario_cache {
	pthread_mutex_t lock;
	ARRAY(struct cached_scenario *) all;
};

#define SCENARIO_CACHE_EMPTY                      \
	{                                         \
		.lock = PTHREAD_MUTEX_INITIALIZER \
	}

/* As scenario_read(). It lasts as long as the cache, and so must @directory. NULL on failure. */
const struct scenario *scenario_cache_get(struct scenario_cache *cache, const char *directory,
					  const char *symfs, struct pp_error *error);
void scenario_cache_free(struct scenario_cache *cache);

#endif
