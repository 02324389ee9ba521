// SPDX-License-Identifier: LGPL-2.1-or-later
#include "data/event.h"

#include "data/event_name.h"
#include "data/sample.h"

struct listed_event {
	struct event event;
	size_t index;
};

size_t event_index(const struct event *event)
{
	return ((const struct listed_event *)event)->index;
}

const char *event_rename(struct events *events, struct event *event, const char *name)
{
	char *copy = make_printable(arena_strdup(&events->arena, name));

	if (copy) {
		event->name = copy;
		event->is_unnamed = false;
	}
	return copy;
}

struct event *events_add(struct events *events, const struct event *from)
{
	struct listed_event *listed = arena_alloc(&events->arena, sizeof(*listed));
	struct text name = { 0 };
	struct event *event;
	bool ok;

	if (!listed)
		return NULL;
	*listed = (struct listed_event){ .event = *from, .index = events->all.count };
	event = &listed->event;
	event->ids.at =
		arena_copy(&events->arena, from->ids.at, (size_t)from->ids.count * sizeof(u64));
	event->attr.unknown.data =
		arena_copy(&events->arena, from->attr.unknown.data, from->attr.unknown.size);
	if (from->name && *from->name)
		text_puts(&name, from->name);
	else
		name_event(&name, &from->attr);
	ok = event->ids.at && event->attr.unknown.data &&
	     event_rename(events, event, text_string(&name)) && !name.failed;
	event->is_unnamed = !from->name || !*from->name;
	text_free(&name);
	for (u64 i = 0; ok && i < event->ids.count; i++)
		ok = hash_set(&events->by_id, event->ids.at[i], event);
	return ok && array_add(&events->all, event) ? event : NULL;
}

void events_free(struct events *events)
{
	array_free(&events->all);
	hash_free(&events->by_id);
	arena_free(&events->arena);
}

u32 events_largest_attr(const struct events *events)
{
	u32 largest = 0;

	array_for_each(event, &events->all)
		largest = MAX(largest, attr_size(&(*event)->attr));
	return largest;
}

struct event *events_by_id(const struct events *events, u64 id)
{
	struct event *event = hash_get(&events->by_id, id);

	/* Records that the recorder made up carry the id 0, and a lone event needs no ids. */
	if (!event && events->all.count && (!id || events->all.count - events->nr_synthesized == 1))
		return events->all.at[0];
	return event;
}

const struct event *events_for_record(const struct events *events, u32 type, struct bytes body,
				      struct byte_format format)
{
	const struct event *first = events->all.count ? events->all.at[0] : NULL, *event;
	struct cursor c;
	long offset;

	if (events->all.count - events->nr_synthesized < 2)
		return first;
	/* perf records events together only if they keep the id in the same place. */
	offset = sample_field_offset(&first->attr, SAMPLE_ID, type, body.size);
	if (offset < 0)
		return first;
	c = cursor_at(body, (u64)offset, format);
	event = events_by_id(events, cursor_u64(&c));
	/* A map or a name is good whichever event brought it. */
	return event || type == RECORD_SAMPLE ? event : first;
}
