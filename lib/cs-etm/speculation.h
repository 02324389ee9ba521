/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * Holds back the elements of a unit that traces instructions before it knows that they will count.
 *
 * Later packets commit the oldest P0 elements, cancel the newest, or reverse the newest atom. A
 * unit has at most so many open, so one more than that commits the oldest. Elements are released in
 * their order, as soon as no open P0 element is before them. A cancelled element takes those after
 * it along, except for timestamps and Trace Info, which are true whatever ran.
 *
 * Each function that gives a bool gives false if the trace contradicts itself, or holds back more
 * than MOST_HELD_ELEMENTS, far more than a real unit does. Then the caller discards all.
 */
#ifndef PERFPROOF_CS_ETM_SPECULATION_H
#define PERFPROOF_CS_ETM_SPECULATION_H

#include "cs-etm/element.h"

enum { MOST_HELD_ELEMENTS = 2048 };

/* A zeroed one, with the first three set, is empty. */
struct speculation {
	void (*release)(void *context, const struct element *element);
	void *context;
	u32 most_open;

	u32 nr_open; /* of the held elements, those that are P0. The oldest always is */
	size_t oldest, count;
	struct element ring[MOST_HELD_ELEMENTS];
};

bool speculation_add(struct speculation *speculation, const struct element *element);
bool speculation_commit(struct speculation *speculation, u32 count);
bool speculation_cancel(struct speculation *speculation, u32 count);
bool speculation_mispredict(struct speculation *speculation);
/* Cancels all that is open, as it will never be known whether it ran. */
void speculation_discard(struct speculation *speculation);

#endif
