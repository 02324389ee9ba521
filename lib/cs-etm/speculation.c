// SPDX-License-Identifier: LGPL-2.1-or-later
#include "cs-etm/speculation.h"

/* The oldest has the index 0. */
static struct element *held(struct speculation *s, size_t index)
{
	return &s->ring[(s->oldest + index) % MOST_HELD_ELEMENTS];
}

static void release_oldest(struct speculation *s)
{
	s->release(s->context, held(s, 0));
	s->oldest = (s->oldest + 1) % MOST_HELD_ELEMENTS;
	s->count--;
}

static void release_settled(struct speculation *s)
{
	while (s->count && !element_is_p0(held(s, 0)))
		release_oldest(s);
}

static void drop_from(struct speculation *s, size_t first, bool (*stays)(const struct element *))
{
	size_t kept = first;

	for (size_t i = first; i < s->count; i++)
		if (stays(held(s, i)))
			*held(s, kept++) = *held(s, i);
	s->count = kept;
}

bool speculation_add(struct speculation *s, const struct element *element)
{
	bool is_p0 = element_is_p0(element);

	if (!s->count && (!is_p0 || !s->most_open)) {
		s->release(s->context, element);
		return true;
	}
	if (s->count == MOST_HELD_ELEMENTS)
		return false;
	*held(s, s->count++) = *element;
	s->nr_open += is_p0;
	return s->nr_open <= s->most_open || speculation_commit(s, 1);
}

bool speculation_commit(struct speculation *s, u32 count)
{
	if (count > s->nr_open)
		return false;
	s->nr_open -= count;
	while (count--) {
		release_oldest(s);
		release_settled(s);
	}
	return true;
}

static bool outlives_cancel(const struct element *element)
{
	return element->kind == ELEMENT_TIMESTAMP || element->kind == ELEMENT_TRACE_INFO;
}

bool speculation_cancel(struct speculation *s, u32 count)
{
	size_t first = s->count;

	if (count > s->nr_open)
		return false;
	s->nr_open -= count;
	while (count)
		count -= element_is_p0(held(s, --first));
	drop_from(s, first, outlives_cancel);
	release_settled(s);
	return true;
}

/* The target that came with the wrong prediction is wrong too. */
static bool outlives_mispredict(const struct element *element)
{
	return element->kind != ELEMENT_ADDRESS;
}

bool speculation_mispredict(struct speculation *s)
{
	for (size_t i = s->count; i--;) {
		struct element *element = held(s, i);

		if (element->kind == ELEMENT_ATOM || element->kind == ELEMENT_UNSEEN) {
			element->taken = !element->taken;
			drop_from(s, i + 1, outlives_mispredict);
			return true;
		}
	}
	return false;
}

void speculation_discard(struct speculation *s)
{
	speculation_cancel(s, s->nr_open);
}
