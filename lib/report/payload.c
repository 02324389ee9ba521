// SPDX-License-Identifier: LGPL-2.1-or-later
#include "report/payload.h"

#include "base/text.h"

/* An indirect field has the value's offset in its low half, and its size in the high one. */
enum { LOCATION_SIZE = 4, LOCATION_HALF_BITS = 16, BITS_PER_BYTE = 8 };

#ifdef HAVE_TRACEEVENT
#include <event-parse.h>

#include "report/trace_formats.h"

static enum payload_kind kind_of(const struct tep_format_field *field)
{
	bool is_number = field->size == 1 || field->size == 2 || field->size == 4 ||
			 field->size == 8;

	if (field->flags & TEP_FIELD_IS_STRING)
		return PAYLOAD_STRING;
	if (field->flags & (TEP_FIELD_IS_ARRAY | TEP_FIELD_IS_DYNAMIC) || !is_number)
		return PAYLOAD_BYTES;
	if (field->flags & TEP_FIELD_IS_POINTER)
		return PAYLOAD_ADDRESS;
	if (field->flags & TEP_FIELD_IS_SIGNED)
		return PAYLOAD_SIGNED;
	return field->flags & TEP_FIELD_IS_LONG ? PAYLOAD_ADDRESS : PAYLOAD_UNSIGNED;
}

static size_t count_fields(const struct tep_format_field *field)
{
	size_t count = 0;

	for (; field; field = field->next)
		count++;
	return count;
}

static bool add_fields(struct arena *arena, struct payload_format *format,
		       const struct tep_format_field *field)
{
	for (; field; field = field->next) {
		char *name = arena_strdup(arena, field->name ? field->name : "");

		if (!name)
			return false;
		format->at[format->count++] = (struct payload_field){
			.name = make_printable(name),
			.kind = kind_of(field),
			.offset = (u32)field->offset,
			.size = (u32)field->size,
			.is_indirect = field->flags & TEP_FIELD_IS_DYNAMIC,
			.is_relative = field->flags & TEP_FIELD_IS_RELATIVE,
		};
	}
	return true;
}

static bool add_format(struct payload_formats *formats, struct tep_event *event)
{
	struct payload_format *format = arena_alloc(&formats->arena, sizeof(*format));

	if (!format)
		return false;
	format->byte_format.big_endian = tep_is_file_bigendian(event->tep);
	format->nr_common = count_fields(event->format.common_fields);
	format->at = arena_array(&formats->arena,
				 format->nr_common + count_fields(event->format.fields),
				 sizeof(*format->at));
	return format->at && add_fields(&formats->arena, format, event->format.common_fields) &&
	       add_fields(&formats->arena, format, event->format.fields) &&
	       hash_set(&formats->by_id, (u32)event->id, format);
}

bool payload_formats_read(struct payload_formats *formats, const struct header *header)
{
	struct tep_handle *tep;
	bool whole, ok;

	if (formats->is_read || !header->features.present[FEATURE_TRACING_DATA])
		return true;
	formats->is_read = true;
	tep = trace_formats_read(header->features.opaque[FEATURE_TRACING_DATA], &whole);
	ok = tep;
	for (int i = 0; ok && i < tep_get_events_count(tep); i++)
		ok = add_format(formats, tep_get_event(tep, i));
	tep_free(tep);
	return ok;
}

#else

bool payload_formats_read(struct payload_formats *formats, const struct header *header)
{
	(void)header;
	formats->is_read = true;
	return true;
}

#endif

void payload_formats_free(struct payload_formats *formats)
{
	hash_free(&formats->by_id);
	arena_free(&formats->arena);
}

const struct payload_format *payload_format_of(const struct payload_formats *formats,
					       const struct event *event)
{
	if (event->attr.type != EVENT_TRACEPOINT)
		return NULL;
	return hash_get(&formats->by_id, event->attr.config);
}

const struct payload_field *payload_field_named(const struct payload_format *format,
						const char *name)
{
	for (size_t i = 0; format && i < format->count; i++)
		if (same_string(format->at[i].name, name))
			return &format->at[i];
	return NULL;
}

bool payload_read(const struct payload_format *format, const struct payload_field *field,
		  struct bytes payload, struct payload_value *value)
{
	struct cursor c = cursor_at(payload, field->offset, format->byte_format);
	u64 size = field->size;

	if (field->is_indirect) {
		u64 location = cursor_number(&c, LOCATION_SIZE);
		u64 base = field->is_relative ? (u64)field->offset + LOCATION_SIZE : 0;

		if (c.overrun)
			return false;
		c = cursor_at(payload, base + bit_field(location, 0, LOCATION_HALF_BITS),
			      format->byte_format);
		size = location >> LOCATION_HALF_BITS;
	} else if (!size) { /* an array that fills the rest */
		size = cursor_left(&c);
	}
	*value = (struct payload_value){ .bytes = cursor_bytes(&c, size) };
	if (c.overrun)
		return false;

	if (field->kind == PAYLOAD_STRING && size)
		value->bytes.size = strnlen((const char *)value->bytes.data, value->bytes.size);
	if (field->kind == PAYLOAD_STRING || field->kind == PAYLOAD_BYTES)
		return true;
	c = cursor_over(value->bytes, format->byte_format);
	value->number = cursor_number(&c, field->size);
	if (field->kind == PAYLOAD_SIGNED && field->size)
		value->number = (u64)sign_extend(value->number, field->size * BITS_PER_BYTE);
	return true;
}

void payload_print(struct text *out, const struct payload_field *field,
		   const struct payload_value *value)
{
	switch (field->kind) {
	case PAYLOAD_UNSIGNED:
		text_unsigned(out, value->number, 0);
		break;
	case PAYLOAD_SIGNED:
		text_signed(out, (s64)value->number, 0);
		break;
	case PAYLOAD_ADDRESS:
		text_puts(out, "0x");
		text_hex(out, value->number, 0);
		break;
	case PAYLOAD_STRING:
		text_add(out, value->bytes.data, value->bytes.size);
		break;
	case PAYLOAD_BYTES:
		text_puts(out, "ARRAY[");
		for (size_t i = 0; i < value->bytes.size; i++)
			text_printf(out, "%s%02x", i ? ", " : "", value->bytes.data[i]);
		text_putc(out, ']');
		break;
	}
}
