// SPDX-License-Identifier: LGPL-2.1-or-later
#include "data/framing.h"

enum {
	UNUSED_MISC_BITS = 0x0ff8,
	SIZE_ALIGNMENT = 4, /* the kernel's is 8, but perf's own records are not all so */
	AUXTRACE_SIZE = 48,
};

/* Reads a header. Returns the record's size if it could be one of a known type, and else 0. */
static u32 plausible_size(struct cursor *c, u32 *type)
{
	u16 misc, size;

	*type = cursor_u32(c);
	misc = cursor_u16(c);
	size = cursor_u16(c);
	if (!record_type_name(*type) || (misc & MISC_MODE_MASK) > MODE_GUEST_USER ||
	    misc & UNUSED_MISC_BITS || size < RECORD_HEADER_SIZE)
		return 0;
	if (size % SIZE_ALIGNMENT && *type != RECORD_COMPRESSED)
		return 0;
	return size == RECORD_HEADER_SIZE && record_from_kernel(*type) ? 0 : size;
}

bool records_are_sound(struct cursor c, bool at_end)
{
	for (int i = 0; i < SOUND_RECORDS; i++) {
		u32 type, size = plausible_size(&c, &type);

		if (!size)
			return false;
		cursor_bytes(&c, size - RECORD_HEADER_SIZE);
		if (c.overrun)
			return false;
		/* Trace follows this one, and not a record. */
		if (type == RECORD_AUXTRACE && size == AUXTRACE_SIZE)
			return true;
		if (at_end && !cursor_left(&c))
			return true;
	}
	return true;
}

static bool could_begin_record(struct cursor c, size_t offset)
{
	u32 type;

	cursor_bytes(&c, offset);
	return plausible_size(&c, &type);
}

/* A sample's fields say exactly where it ends. */
static u32 other_sample_size(const struct event *event, const struct raw_record *raw,
			     struct cursor bytes)
{
	struct cursor body = bytes;
	size_t size;

	cursor_bytes(&body, RECORD_HEADER_SIZE);
	size = ROUND_UP(RECORD_HEADER_SIZE + sample_size(&event->attr, body), sizeof(u64));
	if (size == raw->size || size == RECORD_HEADER_SIZE || size > RECORD_MAX_SIZE)
		return 0;
	return could_begin_record(bytes, size) ? (u32)size : 0;
}

/* The size that the writer would give the record's values; or 0. */
static size_t least_size(struct framing *f, const struct raw_record *raw, const struct event *event,
			 struct bytes body, struct byte_format format)
{
	struct codec c = codec_reading(body, format, &f->arena);
	struct record record;

	arena_reset(&f->arena);
	f->encoded.size = 0;
	record_init(&record, raw->type, raw->misc, event);
	record_codec(&c, &record);
	if (c.bad_field || record_encode(&f->encoded, format, &record) || f->encoded.failed)
		return 0;
	return f->encoded.size;
}

u32 framing_other_size(struct framing *f, const struct raw_record *raw, struct cursor bytes)
{
	size_t at_hand = MIN(raw->size, cursor_left(&bytes)), size;
	const struct bytes body = { .data = bytes.next + RECORD_HEADER_SIZE,
				    .size = at_hand - RECORD_HEADER_SIZE };
	const struct event *event = NULL;

	if (!f->events || raw->type >= NR_RECORD_TYPES || raw->size == f->checked_size[raw->type])
		return 0;
	if (record_from_kernel(raw->type))
		event = events_for_record(f->events, raw->type, body, bytes.format);
	if (raw->type == RECORD_SAMPLE)
		return event ? other_sample_size(event, raw, bytes) : 0;
	/* Other records may be padded, or have fields that are newer than this reader. */
	size = least_size(f, raw, event, body, bytes.format);
	for (; size && size < at_hand; size += SIZE_ALIGNMENT)
		if (could_begin_record(bytes, size))
			return (u32)size;
	f->checked_size[raw->type] = raw->size;
	return 0;
}

void framing_free(struct framing *f)
{
	arena_free(&f->arena);
	text_free(&f->encoded);
}
