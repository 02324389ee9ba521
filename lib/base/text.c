// SPDX-License-Identifier: LGPL-2.1-or-later
#include "base/text.h"

#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>

static const char hex_digits[] = "0123456789abcdef";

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

static void add_column(struct text *text, const char *data, size_t size, int width)
{
	text_fill(text, ' ', width - (long)size);
	text_add(text, data, size);
	text_fill(text, ' ', -width - (long)size);
}

void text_column(struct text *text, const char *string, int width)
{
	add_column(text, string, strlen(string), width);
}

void text_hex(struct text *text, u64 value, int width)
{
	char digits[16], *end = digits + sizeof(digits), *p = end;

	do {
		*--p = hex_digits[value & 15];
		value >>= 4;
	} while (value);
	add_column(text, p, (size_t)(end - p), width);
}

static char *decimal_before(char *end, u64 value)
{
	do {
		*--end = (char)('0' + value % 10);
		value /= 10;
	} while (value);
	return end;
}

void text_unsigned(struct text *text, u64 value, int width)
{
	char digits[20], *end = digits + sizeof(digits), *p = decimal_before(end, value);

	add_column(text, p, (size_t)(end - p), width);
}

void text_signed(struct text *text, s64 value, int width)
{
	char digits[21], *end = digits + sizeof(digits);
	char *p = decimal_before(end, value < 0 ? -(u64)value : (u64)value);

	if (value < 0)
		*--p = '-';
	add_column(text, p, (size_t)(end - p), width);
}

void text_digits(struct text *text, u64 value, int width)
{
	char digits[20], *end = digits + sizeof(digits), *p = decimal_before(end, value);

	text_fill(text, '0', width - (end - p));
	text_add(text, p, (size_t)(end - p));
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
	while (*string)
		text_putc(text, printable(*string++));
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

char *make_printable(char *string)
{
	for (char *p = string; p && *p; p++)
		*p = printable(*p);
	return string;
}

bool ends_with(const char *string, const char *suffix)
{
	size_t length = strlen(string), tail = strlen(suffix);

	return length >= tail && same_string(string + length - tail, suffix);
}

const char *last_component(const char *path)
{
	const char *slash = strrchr(path, '/');

	return slash ? slash + 1 : path;
}
