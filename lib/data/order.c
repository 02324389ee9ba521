// SPDX-License-Identifier: LGPL-2.1-or-later
#include "data/order.h"

bool order_add(struct order *order, u64 time, const struct raw_record *raw)
{
	order->newest = MAX(order->newest, time);
	if (array_add(&order->waiting, (struct queued_record){ .time = time, .raw = *raw }))
		return true;
	chunk_release(raw->chunk);
	return false;
}

/*
 * A merge sort that moves only the parts of two halves that overlap in time. Records come as long
 * runs that are in order already, which a general sort makes no use of.
 */
static void sort_records(struct queued_record *at, size_t count, struct queued_record *spare)
{
	struct queued_record *right, *end, *left = spare, *left_end;

	if (count < 2)
		return;
	right = at + count / 2;
	end = at + count;
	sort_records(at, count / 2, spare);
	sort_records(right, count - count / 2, spare);
	if (right[-1].time <= right->time)
		return;
	at += count_up_to(at, count / 2, sizeof(*at), right->time);
	left_end = mempcpy(spare, at, (size_t)(right - at) * sizeof(*at));
	while (left < left_end)
		*at++ = right < end && right->time < left->time ? *right++ : *left++;
}

/* No record is ready, so that array is the sort's spare room. */
static bool sort_waiting(struct order *order)
{
	size_t half = order->waiting.count / 2;

	if (half > order->ready.room &&
	    !array_grow(&order->ready.at, &order->ready.room, half, sizeof(*order->ready.at)))
		return false;
	sort_records(order->waiting.at, order->waiting.count, order->ready.at);
	return true;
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
	return sort_waiting(order) &&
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
	return sort_waiting(order) && release_sorted(order, (order->waiting.count + 1) / 2);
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
