/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * Lines up two sequences so that few elements are left over, as diff(1) does. So one stray line
 * costs one item, and not all that follow it.
 */
#ifndef PERFPROOF_HARNESS_COMPARE_ALIGN_H
#define PERFPROOF_HARNESS_COMPARE_ALIGN_H

#include "base/types.h"

#define NO_PARTNER SIZE_MAX

typedef bool same_fn(const void *context, size_t left, size_t right);

/*
 * Sets @partners[i], for each of the @nr_left elements, to its index on the right or to NO_PARTNER.
 * Time grows with the length times the number left over, of which only so many are weighed at once:
 * beyond that the result is still an alignment, but perhaps not the best.
 */
void align(size_t nr_left, size_t nr_right, same_fn *same, const void *context, size_t *partners);

/* Sets @in_order[i] for a longest subsequence of @ranks that never falls. */
void find_ordered(const size_t *ranks, size_t count, bool *in_order);

#endif
