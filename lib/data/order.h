/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * Puts records in time order. Each CPU's buffer is in order, and perf copies them one after another
 * in rounds; so when a round ends, nothing older than the end of the round before is still to come.
 */
#ifndef PERFPROOF_DATA_ORDER_H
#define PERFPROOF_DATA_ORDER_H

#include "base/array.h"
#include "data/stream.h"

struct queued_record {
	u64 time;
	struct raw_record raw;
};

struct order {
	ARRAY(struct queued_record) waiting, ready;
	size_t next; /* in @ready */
	u64 round_limit; /* what the next end of a round will release */
	u64 newest;
};

/* Takes over the record's chunk, also when memory has run out. */
bool order_add(struct order *order, u64 time, const struct raw_record *raw);

/* These three make records ready, and may be called only when none is. */
bool order_release(struct order *order, u64 up_to_time);
bool order_end_round(struct order *order);
/* When too much is waiting. Later records may then turn out to be older. */
bool order_release_older_half(struct order *order);

/* The next ready record, or NULL. */
static inline const struct queued_record *order_take(struct order *order)
{
	return order->next < order->ready.count ? &order->ready.at[order->next++] : NULL;
}

void order_free(struct order *order);

#endif
