/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Compares one item that was expected with one that was seen. */
#ifndef PERFPROOF_HARNESS_COMPARE_ITEM_H
#define PERFPROOF_HARNESS_COMPARE_ITEM_H

#include "harness/compare/frames.h"

/* Whether there is no difference. It stops at the first. */
bool item_agrees(const struct frame_context *context, const struct fact_item *expected,
		 const struct fact_item *seen);

/* Adds each difference to @outcome, as one of the mark number @index, and returns that mark. */
struct mark item_compare(const struct frame_context *context, const struct fact_item *expected,
			 const struct fact_item *seen, struct outcome *outcome, size_t index);

#endif
