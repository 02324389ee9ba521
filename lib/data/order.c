// SPDX-License-Identifier: LGPL-2.1-or-later
#include "data/order.h"

bool order_add(struct order *order, u64 time, const struct raw_record *raw)
{
	order->newest = MAX(order->newest, time);
	if (array_add(&order->waiting, (struct queued_record){ time, *raw }))
		return true;
	chunk_release(raw->chunk);
	return false;
}

/* What was waiting becomes the ready array, and its later part is copied back. */
static bool release_sorted(struct order *order, size_t count)
{
	__typeof__(order->waiting) all = order->waiting;
	size_t later = all.count - count;

	if (later > order->ready.room &&
	    !array_grow(&order->ready.at, &order->ready.room, later, sizeof(*all.at)))
		return false;
	order->waiting = order->ready;
	order->waiting.count = later;
	if (later)
		memcpy(order->waiting.at, all.at + count, later * sizeof(*all.at));
	order->ready = all;
	order->ready.count = count;
	order->next = 0;
	return true;
}

bool order_release(struct order *order, u64 up_to_time)
{
	return array_sort_by_key(&order->waiting) &&
	       release_sorted(order, array_count_up_to(&order->waiting, up_to_time));
}

bool order_end_round(struct order *order)
{
	u64 limit = order->round_limit;

	order->round_limit = order->newest;
	return order_release(order, limit);
}

bool order_release_older_half(struct order *order)
{
	return array_sort_by_key(&order->waiting) &&
	       release_sorted(order, (order->waiting.count + 1) / 2);
}

void order_free(struct order *order)
{
	for (const struct queued_record *ready; (ready = order_take(order));)
		chunk_release(ready->raw.chunk);
	array_for_each(waiting, &order->waiting)
		chunk_release(waiting->raw.chunk);
	array_free(&order->waiting);
	array_free(&order->ready);
}
