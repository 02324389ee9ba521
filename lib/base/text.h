/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * A growing buffer of text or bytes. A zeroed one is empty. A failed allocation is remembered, and
 * what follows it is dropped, so a printer checks once, when it has finished.
 */
#ifndef PERFPROOF_BASE_TEXT_H
#define PERFPROOF_BASE_TEXT_H

#include <stdio.h>
#include <string.h>

#include "base/error.h"
#include "base/printable.h"
#include "base/strings.h"

struct text {
	char *data;
	size_t size, room;
	bool failed;
};

/* Makes room for @more bytes and a NUL. It is the slow half of text_extend(). */
bool text_grow(struct text *text, size_t more);

/* @size more bytes for the caller to fill, or NULL. */
static inline char *text_extend(struct text *text, size_t size)
{
	if (size >= text->room - text->size && !text_grow(text, size))
		return NULL;
	text->size += size;
	return text->data + text->size - size;
}

static inline void text_add(struct text *text, const void *data, size_t size)
{
	char *place = text_extend(text, size);

	if (place && size)
		memcpy(place, data, size);
}

static inline void text_puts(struct text *text, const char *string)
{
	text_add(text, string, strlen(string));
}

static inline void text_putc(struct text *text, char c)
{
	text_add(text, &c, 1);
}

/* Nothing if @count is negative, as a column that is too narrow gets no padding. */
void text_fill(struct text *text, char c, long count);

/* As printf's "%*s", "%*x", "%*u" and "%*d": a negative width pads on the right. */
void text_column(struct text *text, const char *string, int width);
void text_hex(struct text *text, u64 value, int width);
void text_unsigned(struct text *text, u64 value, int width);
void text_signed(struct text *text, s64 value, int width);
/* As "%0*u". */
void text_digits(struct text *text, u64 value, int width);
/* Two digits for each, with nothing between them. */
void text_hex_bytes(struct text *text, struct bytes bytes);
void text_printf(struct text *text, const char *format, ...) PRINTF_LIKE(2, 3);
/* For a string from a file: adds it as make_printable() would leave it. */
void text_printable(struct text *text, const char *string);

/* The content with a NUL after it, until the next change. Empty after a failure. */
const char *text_string(struct text *text);

static inline struct bytes text_bytes(const struct text *text)
{
	return (struct bytes){ .data = (const u8 *)text->data, .size = text->size };
}

enum { TEXT_FLUSH_AFTER = 64 << 10 }; /* a good size to write at once */

/* Writes the content and empties the buffer. Also reports an allocation that failed earlier. */
int text_flush(struct text *text, FILE *file, struct pp_error *error);
void text_free(struct text *text);

#endif
