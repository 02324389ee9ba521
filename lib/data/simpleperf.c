// SPDX-License-Identifier: LGPL-2.1-or-later
/* The numbers and layouts are those of simpleperf's record.h and record_file_format.h. */
#include "data/simpleperf.h"

#include "base/parse.h"

enum {
	SIMPLEPERF_SPLIT = RECORD_FIRST_SIMPLEPERF + 4,
	SIMPLEPERF_SPLIT_END = RECORD_FIRST_SIMPLEPERF + 5,
	SIMPLEPERF_EVENT_ID = RECORD_FIRST_SIMPLEPERF + 6,
	SIMPLEPERF_TRACING_DATA = RECORD_FIRST_SIMPLEPERF + 9,

	FEATURE_META_INFO = 129,
};

/* A length, and then the tracepoint formats as perf has them. */
static enum simpleperf_result add_formats(struct header *header, struct cursor body)
{
	struct bytes formats = cursor_bytes(&body, cursor_u32(&body));
	const char *bad_field;

	if (body.overrun)
		return SIMPLEPERF_TOO_SHORT;
	if (header_add_feature(header, FEATURE_TRACING_DATA, formats, &bad_field) < 0)
		return SIMPLEPERF_NO_MEMORY;
	return SIMPLEPERF_TAKEN;
}

/*
 * The ids of counters that were opened after the header was written, each with its event's index.
 */
static enum simpleperf_result add_ids(struct events *events, struct cursor body)
{
	for (u64 count = cursor_u64(&body); count && !body.overrun; count--) {
		u64 index = cursor_u64(&body), id = cursor_u64(&body);

		if (!body.overrun && index < events->all.count &&
		    !hash_set(&events->by_id, id, events->all.at[index]))
			return SIMPLEPERF_NO_MEMORY;
	}
	return body.overrun ? SIMPLEPERF_TOO_SHORT : SIMPLEPERF_TAKEN;
}

static enum simpleperf_result add_whole(struct header *header, u32 type, struct cursor body)
{
	switch (type) {
	case RECORD_TRACING_DATA:
	case SIMPLEPERF_TRACING_DATA:
		return add_formats(header, body);
	case SIMPLEPERF_EVENT_ID:
		return add_ids(&header->events, body);
	default:
		return SIMPLEPERF_PASSED_OVER;
	}
}

enum simpleperf_result simpleperf_add_record(struct simpleperf *s, struct header *header, u32 type,
					     struct bytes body)
{
	struct cursor whole = cursor_over(body, header->format);

	if (type == SIMPLEPERF_SPLIT) {
		text_add(&s->joined, body.data, body.size);
		return s->joined.failed ? SIMPLEPERF_NO_MEMORY : SIMPLEPERF_TAKEN;
	}
	if (type == SIMPLEPERF_SPLIT_END) {
		/* The pieces make up a record with its header. */
		whole = cursor_over(text_bytes(&s->joined), header->format);
		s->joined.size = 0;
		type = cursor_u32(&whole);
		cursor_bytes(&whole, RECORD_HEADER_SIZE - sizeof(type));
	}
	return add_whole(header, type, whole);
}

void simpleperf_free(struct simpleperf *s)
{
	text_free(&s->joined);
}

/* @list has a line of "NAME,TYPE,CONFIG" for each event, and is cut up. */
static bool name_tracepoints(struct events *events, char *list)
{
	while (list) {
		char *line = strsep(&list, "\n");
		const char *name = strsep(&line, ",");
		const char *type_word = strsep(&line, ",");
		u64 type, config;

		if (!line || !parse_u64(type_word, 10, &type) || !parse_u64(line, 10, &config) ||
		    type != EVENT_TRACEPOINT)
			continue;
		array_for_each(event, &events->all)
			if ((*event)->attr.type == type && (*event)->attr.config == config &&
			    !event_rename(events, *event, name))
				return false;
	}
	return true;
}

bool simpleperf_name_events(struct header *header)
{
	struct cursor pairs =
		cursor_over(header->features.opaque[FEATURE_META_INFO], header->format);

	while (cursor_left(&pairs)) {
		const char *key = cursor_string(&pairs);
		const char *value = cursor_string(&pairs);
		char *list;

		if (!same_string(key, "event_type_info"))
			continue;
		list = arena_strdup(&header->arena, value);
		return list && name_tracepoints(&header->events, list);
	}
	return true;
}
