// SPDX-License-Identifier: LGPL-2.1-or-later
#include "data/codec.h"

#include "base/parse.h"
#include "data/abi.h"

enum { SIZED_STRING_ALIGN = 64, MOST_PARSED_ELEMENTS = 1 << 16 };

void patch_number(struct text *out, size_t offset, bool big_endian, u64 value, unsigned int size)
{
	for (unsigned int i = 0; i < size && !out->failed; i++)
		out->data[offset + (big_endian ? size - 1 - i : i)] = (char)(value >> 8 * i);
}

void put_number(struct text *out, bool big_endian, u64 value, unsigned int size)
{
	if (text_extend(out, size))
		patch_number(out, out->size - size, big_endian, value, size);
}

static void *allocated(struct codec *c, const char *name, void *memory)
{
	if (!memory) {
		c->out_of_memory = true;
		codec_reject(c, name);
	}
	return memory;
}

static u64 parse_field(struct codec *c, const char *name, unsigned int bits)
{
	const char *word = fields_take(c->fields, name);
	u64 value = 0, mask = UINT64_MAX >> (64 - bits);

	if (word && (!fields_number(word, &value) || (*word != '-' && value > mask)))
		codec_reject(c, name);
	return value & mask;
}

u64 codec_convert_number(struct codec *c, const char *name, u64 value, unsigned int size)
{
	if (c->mode == CODEC_PARSE)
		return parse_field(c, name, size * 8);
	if (c->mode == CODEC_WRITE)
		put_number(c->out, c->in.format.big_endian, value, size);
	else
		text_printf(c->out, " %s=%#" PRIx64, name, value & UINT64_MAX >> (64 - size * 8));
	return value;
}

void codec_pad(struct codec *c, size_t size)
{
	/* Writers have left out padding that ends a record. */
	if (c->mode == CODEC_READ)
		cursor_bytes(&c->in, MIN(size, cursor_left(&c->in)));
	else if (c->mode == CODEC_WRITE)
		text_fill(c->out, 0, (long)size);
}

/* A big-endian compiler places the first member at the top, but leaves each one's bits in order. */
static u64 mirror_bitfields(const struct bitfield *layout, u64 value, bool to_big_endian)
{
	u64 result = 0;

	for (const struct bitfield *f = layout; f->name; f++) {
		unsigned int big = 64U - f->shift - f->width;

		result |= to_big_endian ? bit_field(value, f->shift, f->width) << big :
					  bit_field(value, big, f->width) << f->shift;
	}
	return result;
}

void codec_bitfields(struct codec *c, const struct bitfield *layout, u64 *value)
{
	bool mirror = c->in.format.big_endian;

	switch (c->mode) {
	case CODEC_READ:
		*value = codec_number(c, layout->name, 0, sizeof(u64));
		if (mirror)
			*value = mirror_bitfields(layout, *value, false);
		break;
	case CODEC_WRITE:
		if (mirror)
			put_number(c->out, true, mirror_bitfields(layout, *value, true),
				   sizeof(u64));
		else
			put_number(c->out, false, *value, sizeof(u64));
		break;
	case CODEC_PARSE:
		*value = 0;
		for (const struct bitfield *f = layout; f->name; f++)
			*value |= parse_field(c, f->name, f->width) << f->shift;
		break;
	case CODEC_PRINT:
		for (const struct bitfield *f = layout; f->name; f++)
			codec_number(c, f->name, bit_field(*value, f->shift, f->width),
				     sizeof(u64));
		break;
	}
}

static struct bytes parse_bytes(struct codec *c, const char *name)
{
	const char *hex = fields_take(c->fields, name);
	size_t size = hex ? (strlen(hex) + 1) / 2 : 0;
	u8 *data = allocated(c, name, arena_alloc(c->arena, size));

	for (size_t i = 0; data && i < size; i++) {
		int high = hex_digit_value(hex[2 * i]), low = hex_digit_value(hex[2 * i + 1]);

		if (high < 0 || low < 0)
			codec_reject(c, name);
		else
			data[i] = (u8)(high << 4 | low);
	}
	return (struct bytes){ .data = data, .size = data ? size : 0 };
}

void codec_bytes(struct codec *c, const char *name, struct bytes *bytes, u64 size)
{
	switch (c->mode) {
	case CODEC_READ:
		*bytes = cursor_bytes(&c->in, size);
		if (c->in.overrun)
			codec_reject(c, name);
		break;
	case CODEC_PARSE:
		*bytes = parse_bytes(c, name);
		break;
	case CODEC_WRITE:
		text_add(c->out, bytes->data, (size_t)MIN(bytes->size, size));
		text_fill(c->out, 0, (long)size - (long)bytes->size);
		break;
	case CODEC_PRINT:
		text_printf(c->out, " %s=", name);
		text_hex_bytes(c->out, *bytes);
		break;
	}
}

static bool on_bytes(const struct codec *c)
{
	return c->mode == CODEC_READ || c->mode == CODEC_WRITE;
}

void codec_sized_bytes(struct codec *c, const char *name, struct bytes *bytes, unsigned int width)
{
	u64 size = on_bytes(c) ? codec_number(c, name, bytes->size, width) : 0;

	codec_bytes(c, name, bytes, size);
}

void codec_remaining_bytes(struct codec *c, const char *name, struct bytes *bytes)
{
	codec_bytes(c, name, bytes, c->mode == CODEC_READ ? cursor_left(&c->in) : bytes->size);
}

void codec_fixed_string(struct codec *c, const char *name, const char **string, size_t size)
{
	const char *value = !codec_fills(c) && *string ? *string : "";
	struct bytes bytes = { .data = (const u8 *)value, .size = strlen(value) };

	if (c->mode == CODEC_PRINT) {
		text_printf(c->out, " %s=\"", name);
		text_printable(c->out, value);
		text_putc(c->out, '"');
		return;
	}
	if (c->mode == CODEC_PARSE) {
		value = fields_take(c->fields, name);
		*string = value ? value : "";
		return;
	}
	codec_bytes(c, name, &bytes, size);
	if (c->mode == CODEC_WRITE)
		return;
	value = (const char *)bytes.data;
	/* A string that fills its field has no NUL, so it cannot be used in place. */
	if (bytes.size && !memchr(value, 0, bytes.size))
		value = allocated(c, name, arena_strndup(c->arena, value, bytes.size));
	*string = value && bytes.size ? value : "";
}

static size_t padded_length(const struct codec *c, const char *const *string, size_t align)
{
	return ROUND_UP((!codec_fills(c) && *string ? strlen(*string) : 0) + 1, align);
}

void codec_last_string(struct codec *c, const char *name, const char **string)
{
	size_t size = c->mode == CODEC_READ ? cursor_left(&c->in) :
					      padded_length(c, string, RECORD_ALIGNMENT);

	codec_fixed_string(c, name, string, size);
}

void codec_sized_string(struct codec *c, const char *name, const char **string)
{
	size_t size = padded_length(c, string, SIZED_STRING_ALIGN);

	if (on_bytes(c))
		size = (size_t)codec_number(c, name, size, sizeof(u32));
	codec_fixed_string(c, name, string, size);
}

void codec_strings(struct codec *c, const char *name, struct strings *strings)
{
	codec_for_each_counted(c, name, string, strings, sizeof(u32))
		codec_sized_string(c, name, string);
}

u64 codec_count(struct codec *c, const char *name, u64 count, unsigned int width)
{
	if (c->mode == CODEC_PARSE)
		return fields_count(c->fields, name);
	return c->mode == CODEC_PRINT ? count : codec_number(c, name, count, width);
}

u64 codec_implied_count(struct codec *c, const char *name, u64 count, size_t size)
{
	if (c->mode == CODEC_PARSE)
		return fields_count(c->fields, name);
	return c->mode == CODEC_READ ? cursor_left(&c->in) / size : count;
}

bool codec_has_more(struct codec *c, const char *name, bool present)
{
	return codec_implied_count(c, name, present, 1) > 0;
}

u64 codec_make_array(struct codec *c, const char *name, void *at, size_t size, u64 count,
		     size_t least)
{
	void *elements = NULL;

	if (!codec_fills(c))
		return count;
	if (count > (c->mode == CODEC_READ ? cursor_left(&c->in) / least : MOST_PARSED_ELEMENTS))
		codec_reject(c, name);
	else if (count)
		elements = allocated(c, name, arena_array(c->arena, count, size));
	memcpy(at, &elements, sizeof(elements));
	return elements ? count : 0;
}

void codec_numbers(struct codec *c, const char *name, struct numbers *numbers, u64 count,
		   unsigned int width)
{
	if (!codec_fills(c) && count != numbers->count) {
		codec_reject(c, name);
		return;
	}
	numbers->count = codec_make_array(c, name, &numbers->at, sizeof(u64), count, width);
	/* Most call chains and registers are in the host's order, and are copied at once. */
	if (c->mode == CODEC_READ && numbers->count && width == sizeof(u64) &&
	    c->in.format.big_endian == HOST_BIG_ENDIAN) {
		struct bytes all = cursor_bytes(&c->in, numbers->count * width);

		if (all.data)
			memcpy(numbers->at, all.data, all.size);
		return;
	}
	for (u64 i = 0; numbers->at && i < numbers->count; i++)
		numbers->at[i] = codec_number(c, name, numbers->at[i], width);
}
