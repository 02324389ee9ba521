// SPDX-License-Identifier: LGPL-2.1-or-later
#include "base/text.h"

#include <endian.h>
#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>

static const char hex_digits[] = "0123456789abcdef";

enum { MOST_DIGITS = 20 }; /* of a u64 */

bool text_grow(struct text *text, size_t more)
{
	size_t room = MAX(text->room * 2, text->size + more + 64);
	char *data = text->failed || more > SIZE_MAX / 4 ? NULL : realloc(text->data, room);

	if (!data) {
		text->failed = true;
		text->room = text->size;
		return false;
	}
	text->data = data;
	text->room = room;
	return true;
}

void text_fill(struct text *text, char c, long count)
{
	char *place = count > 0 ? text_extend(text, (size_t)count) : NULL;

	if (place)
		memset(place, c, (size_t)count);
}

/* Adds a column of @padding, and gives the place in it for @size bytes; or NULL. */
static inline char *add_column(struct text *text, size_t size, int width, char padding)
{
	enum { USUAL = 32 }; /* a fill of a fixed size needs no call */
	size_t total = MAX(size, (size_t)abs(width));
	char *place = text_extend(text, total + USUAL);

	if (!place)
		return NULL;
	text->size -= USUAL;
	memset(place, padding, USUAL);
	if (total > USUAL)
		memset(place, padding, total);
	return width < 0 ? place : place + total - size;
}

void text_column(struct text *text, const char *string, int width)
{
	size_t size = strlen(string);
	char *place = add_column(text, size, width, ' ');

	if (place)
		memcpy(place, string, size); /* NOLINT(bugprone-not-null-terminated-result) */
}

static unsigned int significant_bits(u64 value)
{
	return 64 - (unsigned int)__builtin_clzll(value | 1);
}

/* Each half-byte is spread to a byte, and all eight become digits at once. */
static u64 eight_hex_digits(u32 value)
{
	const u64 each = UINT64_MAX / 0xff;
	u64 x = value;

	x = (x | x << 16) & UINT64_C(0x0000ffff0000ffff);
	x = (x | x << 8) & UINT64_C(0x00ff00ff00ff00ff);
	x = (x | x << 4) & 0xf * each;
	/* Adding 6 carries out of a half-byte just where the digit is a letter. */
	return htobe64(x + '0' * each + ((x + 6 * each) >> 4 & each) * ('a' - '9' - 1));
}

void text_hex(struct text *text, u64 value, int width)
{
	unsigned int size = (significant_bits(value) + 3) / 4;
	u64 first = value << (64 - 4 * size);
	u64 digits = eight_hex_digits((u32)(first >> 32));
	char *place = add_column(text, size, MAX(width, 0), ' ');

	if (!place)
		return;
	/* What this writes beyond the digits lies in the spare room of the buffer. */
	memcpy(place, &digits, 8);
	if (size > 8) {
		digits = eight_hex_digits((u32)first);
		memcpy(place + 8, &digits, 8);
	}
	if (width < 0)
		text_fill(text, ' ', -width - (long)size);
}

static inline void add_decimal(struct text *text, u64 value, bool negative, int width, char padding)
{
	unsigned int size = 1;
	char *place;

	for (u64 limit = 10; size < MOST_DIGITS && value >= limit; limit *= 10)
		size++;
	place = add_column(text, size + negative, width, padding);
	if (!place)
		return;
	*place = '-';
	for (place += negative; size >= 2; value /= 100) {
		unsigned int pair = (unsigned int)(value % 100);

		place[--size] = (char)('0' + pair % 10);
		place[--size] = (char)('0' + pair / 10);
	}
	if (size)
		*place = (char)('0' + value);
}

void text_unsigned(struct text *text, u64 value, int width)
{
	add_decimal(text, value, false, width, ' ');
}

void text_signed(struct text *text, s64 value, int width)
{
	add_decimal(text, value < 0 ? -(u64)value : (u64)value, value < 0, width, ' ');
}

void text_digits(struct text *text, u64 value, int width)
{
	add_decimal(text, value, false, width, '0');
}

void text_hex_bytes(struct text *text, struct bytes bytes)
{
	for (size_t i = 0; i < bytes.size; i++) {
		text_putc(text, hex_digits[bytes.data[i] >> 4]);
		text_putc(text, hex_digits[bytes.data[i] & 15]);
	}
}

void text_printf(struct text *text, const char *format, ...)
{
	char small[256], *place;
	va_list args;
	int length;

	va_start(args, format);
	length = vsnprintf(small, sizeof(small), format, args);
	va_end(args);
	place = length > 0 ? text_extend(text, (size_t)length) : NULL;
	if (!place)
		return;
	if ((size_t)length < sizeof(small)) {
		memcpy(place, small, (size_t)length);
		return;
	}
	/* There is always room for a NUL after the content. */
	va_start(args, format);
	vsnprintf(place, (size_t)length + 1, format, args);
	va_end(args);
}

void text_printable(struct text *text, const char *string)
{
	for (;;) {
		size_t span = printable_span(string);

		text_add(text, string, span);
		if (!string[span])
			return;
		text_putc(text, '?');
		string += span + 1;
	}
}

const char *text_string(struct text *text)
{
	char *end = text_extend(text, 0);

	if (!end)
		return "";
	*end = '\0';
	return text->data;
}

int text_flush(struct text *text, FILE *file, struct pp_error *error)
{
	size_t size = text->size;

	if (text->failed)
		return fail_memory(error);
	text->size = 0;
	if (size && fwrite(text->data, 1, size, file) != size)
		return fail_as(error, PP_ERROR_OUTPUT, "cannot write the output: %s",
			       strerror(errno));
	return 0;
}

void text_free(struct text *text)
{
	free(text->data);
	*text = (struct text){ 0 };
}
