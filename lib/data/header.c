// SPDX-License-Identifier: LGPL-2.1-or-later
#include "data/header.h"

void section_codec(struct codec *c, struct section *section)
{
	codec_field(c, section, offset);
	codec_field(c, section, size);
}

void file_header_codec(struct codec *c, struct file_header *file)
{
	codec_field(c, file, size);
	if (file->size == PIPE_HEADER_SIZE)
		return;
	codec_field(c, file, attr_size);
	section_codec(c, &file->attrs);
	section_codec(c, &file->data);
	section_codec(c, &file->event_types);
}

void feature_bits_codec(struct codec *c, bool present[NR_FEATURE_BITS])
{
	unsigned int size = c->in.format.word_size, width = size * 8;

	for (unsigned int first = 0; first < NR_FEATURE_BITS; first += width) {
		u64 word = 0;

		for (unsigned int bit = 0; bit < width; bit++)
			word |= (u64)present[first + bit] << bit;
		word = codec_number(c, "features", word, size);
		for (unsigned int bit = 0; bit < width; bit++)
			present[first + bit] = word >> bit & 1;
	}
}

/* EVENT_DESC names events by their first id, or else by their order. */
static bool name_events(struct header *header)
{
	const struct features *f = &header->features;
	struct events *events = &header->events;

	for (u32 i = 0; i < f->events.count; i++) {
		const struct event *described = &f->events.at[i];
		struct event *event = i < events->all.count ? events->all.at[i] : NULL;

		if (described->ids.count && hash_get(&events->by_id, described->ids.at[0]))
			event = events_by_id(events, described->ids.at[0]);
		if (event && *described->name && !event_rename(events, event, described->name))
			return false;
	}
	return true;
}

int header_add_feature(struct header *header, unsigned int feature, struct bytes section,
		       const char **bad_field)
{
	struct codec c;

	*bad_field = NULL;
	section.data = arena_copy(&header->arena, section.data, section.size);
	if (!section.data)
		return -1;
	c = codec_reading(section, header->format, &header->arena);
	feature_codec(&c, feature, &header->features);
	if (c.bad_field) {
		*bad_field = c.out_of_memory ? NULL : c.bad_field;
		return -1;
	}
	return feature != FEATURE_EVENT_DESC || name_events(header) ? 0 : -1;
}

static bool add_build_id(struct header *header, const struct record *record)
{
	struct build_id_entry entry = { .misc = record->misc, .file = record->build_id };

	entry.file.path = arena_strdup(&header->arena, entry.file.path);
	return entry.file.path && array_add(&header->features.build_ids, entry);
}

/* Before EVENT_DESC, events were named by their config. */
static bool name_by_config(struct events *events, u64 config, const char *name)
{
	array_for_each(event, &events->all)
		if ((*event)->attr.config == config && *name && !event_rename(events, *event, name))
			return false;
	return true;
}

static bool update_event(struct events *events, const struct record *record)
{
	struct event *event = events_by_id(events, record->event_update.id);

	return !event || record->event_update.type != UPDATE_NAME ||
	       event_rename(events, event, record->event_update.text);
}

bool record_adds_to_header(u32 type)
{
	return (type >= RECORD_ATTR && type <= RECORD_BUILD_ID) || type == RECORD_EVENT_UPDATE ||
	       type == RECORD_FEATURE;
}

int header_add_record(struct header *header, const struct record *record, const char **bad_field)
{
	bool ok = true;

	*bad_field = NULL;
	switch (record->type) {
	case RECORD_ATTR:
		ok = events_add(&header->events, &record->attr);
		break;
	case RECORD_EVENT_TYPE:
		ok = name_by_config(&header->events, record->named.id, record->named.name);
		break;
	case RECORD_TRACING_DATA:
		return header_add_feature(header, FEATURE_TRACING_DATA, record->payload, bad_field);
	case RECORD_BUILD_ID:
		ok = add_build_id(header, record);
		break;
	case RECORD_EVENT_UPDATE:
		ok = update_event(&header->events, record);
		break;
	case RECORD_FEATURE:
		/* An empty feature, one past the last that the writer knew, ends the list. */
		if (!record->feature.data.size || record->feature.id >= NR_FEATURE_BITS)
			break;
		return header_add_feature(header, (unsigned int)record->feature.id,
					  record->feature.data, bad_field);
	default:
		break;
	}
	return ok ? 0 : -1;
}

bool header_describe_events(struct header *header)
{
	__typeof__(header->features.events) *list = &header->features.events;

	list->count = 0;
	list->at = arena_array(&header->arena, header->events.all.count, sizeof(*list->at));
	if (!list->at)
		return false;
	array_for_each(event, &header->events.all)
		list->at[list->count++] = **event;
	header->features.present[FEATURE_EVENT_DESC] = true;
	return true;
}

void header_free(struct header *header)
{
	events_free(&header->events);
	features_free(&header->features);
	arena_free(&header->arena);
}
