// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/scenario/cache.h"

struct cached_scenario {
	const char *directory;
	pthread_mutex_t lock; /* held while it is read */
	bool is_read;
	int result;
	struct pp_error error;
	struct scenario scenario;
};

static struct cached_scenario *find_or_add(struct scenario_cache *cache, const char *directory)
{
	struct cached_scenario *entry;

	array_for_each(each, &cache->all)
		if (same_string((*each)->directory, directory))
			return *each;
	entry = must(calloc(1, sizeof(*entry)));
	entry->directory = directory;
	pthread_mutex_init(&entry->lock, NULL);
	append(&cache->all, entry);
	return entry;
}

const struct scenario *scenario_cache_get(struct scenario_cache *cache, const char *directory,
					  const char *symfs, struct pp_error *error)
{
	struct cached_scenario *entry;

	pthread_mutex_lock(&cache->lock);
	entry = find_or_add(cache, directory);
	pthread_mutex_unlock(&cache->lock);

	pthread_mutex_lock(&entry->lock);
	if (!entry->is_read)
		entry->result = scenario_read(&entry->scenario, directory, symfs, &entry->error);
	entry->is_read = true;
	pthread_mutex_unlock(&entry->lock);

	if (entry->result == 0)
		return &entry->scenario;
	*error = entry->error;
	return NULL;
}

void scenario_cache_free(struct scenario_cache *cache)
{
	array_for_each(entry, &cache->all) {
		scenario_free(&(*entry)->scenario);
		pthread_mutex_destroy(&(*entry)->lock);
		free(*entry);
	}
	array_free(&cache->all);
}
