// SPDX-License-Identifier: LGPL-2.1-or-later
#include "image/spans.h"

bool spans_add(struct spans *spans, u64 start, u64 end, void *owner)
{
	struct span span = { .start = start, .end = end, .owner = owner };

	return !start || start >= end || array_add(&spans->all, span);
}

bool spans_sort(struct spans *spans)
{
	u64 reach = 0;

	if (!array_sort_by_key(&spans->all)) {
		spans->all.count = 0;
		return false;
	}
	array_for_each(span, &spans->all) {
		reach = MAX(reach, span->end);
		span->reach = reach;
	}
	return true;
}

/* After the first call, *@next is one more than the number of spans that are left to look at. */
void *spans_next_owner(const struct spans *spans, u64 address, size_t *next)
{
	size_t left = *next ? *next - 1 : array_count_up_to(&spans->all, address);

	while (left && spans->all.at[left - 1].reach > address) {
		const struct span *span = &spans->all.at[--left];

		*next = left + 1;
		if (address < span->end)
			return span->owner;
	}
	return NULL;
}

void spans_free(struct spans *spans)
{
	array_free(&spans->all);
}
