// SPDX-License-Identifier: LGPL-2.1-or-later
#include "data/record.h"

#include "data/layouts.h"

static const struct record_layout *layout_of(u32 type)
{
	if (type < ARRAY_SIZE(kernel_records) && kernel_records[type].name)
		return &kernel_records[type];
	if (type < ARRAY_SIZE(recorder_records) && recorder_records[type].name)
		return &recorder_records[type];
	return NULL;
}

const char *record_type_name(u32 type)
{
	const struct record_layout *layout = layout_of(type);

	return layout ? layout->name : NULL;
}

u32 record_type_named(const char *name)
{
	for (u32 type = 0; type < NR_RECORD_TYPES; type++) {
		const char *known = record_type_name(type);

		if (known && same_string(known, name))
			return type;
	}
	return 0;
}

void record_init(struct record *record, u32 type, u16 misc, const struct event *event)
{
	memset(record, 0, sizeof(*record));
	record->type = type;
	record->misc = misc;
	record->event = event;
	record->id.pid = record->id.tid = record->id.cpu = -1;
}

static void pad_to_words(struct codec *c, size_t start)
{
	if (c->mode == CODEC_WRITE && c->out)
		codec_pad(c, -(c->out->size - start) % RECORD_ALIGNMENT);
}

void record_codec(struct codec *c, struct record *record)
{
	const struct record_layout *layout = layout_of(record->type);
	bool has_id = record_from_kernel(record->type) && record->type != RECORD_SAMPLE;
	size_t id_size = has_id && record->event ? sample_id_size(&record->event->attr) : 0;
	size_t start = c->out ? c->out->size : 0;
	struct cursor trailer = c->in;

	if (!layout) {
		codec_remaining_bytes(c, "data", &record->data);
		return;
	}
	/* The sample id is found from the end, as a newer kernel may have added to the body. */
	if (c->mode == CODEC_READ && id_size) {
		if (id_size > cursor_left(&c->in)) {
			codec_reject(c, "sample id");
			return;
		}
		c->in = cursor_over(cursor_bytes(&trailer, cursor_left(&trailer) - id_size),
				    trailer.format);
	}
	if (layout->codec)
		layout->codec(c, record);
	/* These hold a stream of bytes, to which padding would add. */
	if (record->type != RECORD_COMPRESSED && record->type != RECORD_FEATURE)
		pad_to_words(c, start);
	if (id_size) {
		c->in = trailer;
		sample_id_codec(c, &record->event->attr, &record->id);
	}
}

const char *record_encode(struct text *out, struct byte_format format, const struct record *record)
{
	struct codec c = codec_writing(out, format);
	struct record copy = *record;
	size_t start = out->size, size;

	codec_field(&c, &copy, type);
	codec_field(&c, &copy, misc);
	codec_pad(&c, 2);
	record_codec(&c, &copy);
	size = out->size - start;
	if (size > RECORD_MAX_SIZE && record->type < RECORD_FIRST_SIMPLEPERF)
		return "size";
	patch_number(out, start + RECORD_SIZE_OFFSET, format.big_endian, size, sizeof(u16));
	text_add(out, record->payload.data, record->payload.size);
	return c.bad_field;
}
