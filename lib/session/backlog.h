/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * Joins deferred user call chains to their samples, and keeps the order of time.
 *
 * Such a chain comes when its thread next leaves the kernel, which may be seconds later or never.
 * Its sample waits here, and every later item waits behind it. When too many wait, the sample is
 * set aside, and is given where its chain comes; perf does that with all of them.
 *
 * An item waits undecoded, with its chunk and its address spaces held. For one thread at a time.
 */
#ifndef PERFPROOF_SESSION_BACKLOG_H
#define PERFPROOF_SESSION_BACKLOG_H

#include "data/reader.h"
#include "session/item.h"

enum { MOST_BACKLOG_ITEMS = 1 << 18, MOST_BACKLOG_BYTES = 64 << 20 };

struct backlog_entry;
struct chain_wait;

/* A zeroed one is ready, once @reader and @pool are set. */
struct backlog {
	struct reader *reader;
	struct maps_pool *pool;

	struct backlog_entry *first, *last;
	struct backlog_entry *taken; /* by the last backlog_take(), whose view it keeps alive */
	size_t count, bytes;
	struct hash threads; /* by tid: where the thread's open wait is kept */
	struct arena arena;

	u64 without_chain; /* samples whose chain never came */
	u64 set_aside; /* samples that were given after later ones */
};

static inline bool waits_for_chain(const struct record *record)
{
	return record->type == RECORD_SAMPLE && chain_is_deferred(&record->sample.callchain);
}

/* Whether the item has to go through backlog_add(), and cannot be used at once. */
static inline bool backlog_wants(const struct backlog *backlog, const struct item *item)
{
	return backlog->first || waits_for_chain(&item->record);
}

/* These give false when memory has run out. */

/* Every record that is not a sample must be shown here first, as it may end a wait. */
bool backlog_notice(struct backlog *backlog, const struct item *item);
/* Takes over the item's chunk, also when it fails. */
bool backlog_add(struct backlog *backlog, const struct item *item);

/* No more records will come, so nothing waits any longer. */
void backlog_end(struct backlog *backlog);

/* The time of the first item. There must be one. */
u64 backlog_first_time(const struct backlog *backlog);
/*
 * 1 for the first item, 0 if there is none or it still waits, -1 if memory has run out. Its arrays
 * are made in @arena, the caller releases its chunk, and its view lasts until the next call.
 */
int backlog_take(struct backlog *backlog, struct item *item, struct arena *arena,
		 struct pp_error *error);
void backlog_free(struct backlog *backlog);

#endif
