// SPDX-License-Identifier: LGPL-2.1-or-later
#include "session/counters.h"

enum { ALL_THREADS = -1 };

struct last_value {
	u64 id;
	s32 tid; /* or ALL_THREADS */
	u64 value;
	struct last_value *next_of_thread;
};

static bool is_same_counter(const void *value, const void *wanted)
{
	const struct last_value *a = value, *b = wanted;

	return a->id == b->id && a->tid == b->tid;
}

static struct last_value *find_or_add(struct counter_history *h, u64 id, s32 tid)
{
	struct last_value wanted = { .id = id, .tid = tid }, *last;
	u64 key = hash_mix(hash_mix(0, id), (u32)tid);

	last = hash_find(&h->last_values, key, is_same_counter, &wanted);
	if (last)
		return last;
	wanted.next_of_thread = hash_get(&h->threads, (u32)tid);
	last = arena_copy(&h->arena, &wanted, sizeof(wanted));
	if (!last || !hash_add(&h->last_values, key, last) ||
	    !hash_set(&h->threads, (u32)tid, last))
		return NULL;
	return last;
}

bool counter_period(struct counter_history *h, const struct record *sample,
		    const struct counter *counter, u64 *period)
{
	bool per_thread = sample->event->attr.flags & ATTR_INHERIT;
	s32 tid = per_thread ? sample->id.tid : ALL_THREADS;
	struct last_value *last = find_or_add(h, counter->id, tid);

	if (!last)
		return false;
	/* A counter only rises. So it was reset, or a record is missing or out of its place. */
	if (counter->value < last->value) {
		h->went_back++;
		*period = 0;
	} else {
		*period = counter->value - last->value;
	}
	last->value = counter->value;
	return true;
}

void counters_start_thread(struct counter_history *h, s32 tid)
{
	struct last_value *last = tid == ALL_THREADS ? NULL : hash_get(&h->threads, (u32)tid);

	for (; last; last = last->next_of_thread)
		last->value = 0;
}

void counter_history_free(struct counter_history *h)
{
	hash_free(&h->last_values);
	hash_free(&h->threads);
	arena_free(&h->arena);
}
