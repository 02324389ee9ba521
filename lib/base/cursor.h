/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * The one way to read foreign bytes. A cursor knows their order and the writer's word size. A read
 * past the end gives zero and is remembered, so a parser checks once, when it has finished.
 */
#ifndef PERFPROOF_BASE_CURSOR_H
#define PERFPROOF_BASE_CURSOR_H

#include <string.h>

#include "base/types.h"

struct byte_format {
	bool big_endian;
	u8 word_size; /* sizeof(long) of the writer */
};

struct cursor {
	const u8 *next, *end;
	struct byte_format format;
	bool overrun;
};

static inline struct cursor cursor_over(struct bytes bytes, struct byte_format format)
{
	/* No bytes may be a null pointer, to which not even 0 may be added. */
	const u8 *end = bytes.size ? bytes.data + bytes.size : bytes.data;

	return (struct cursor){ .next = bytes.data, .end = end, .format = format };
}

static inline size_t cursor_left(const struct cursor *c)
{
	return (size_t)(c->end - c->next);
}

/* The next @size bytes, or none if there are fewer. */
static inline struct bytes cursor_bytes(struct cursor *c, u64 size)
{
	struct bytes bytes = { .data = c->next, .size = (size_t)size };

	if (size > cursor_left(c)) {
		c->overrun = true;
		c->next = c->end;
		return (struct bytes){ 0 };
	}
	if (size)
		c->next += size;
	return bytes;
}

/* It has overrun already if @offset is beyond the end. */
static inline struct cursor cursor_at(struct bytes bytes, u64 offset, struct byte_format format)
{
	struct cursor c = cursor_over(bytes, format);

	cursor_bytes(&c, offset);
	return c;
}

/* An unsigned number of 1, 2, 4 or 8 bytes. */
static inline u64 cursor_number(struct cursor *c, unsigned int size)
{
	const u8 *p = cursor_bytes(c, size).data;
	bool swap = c->format.big_endian != HOST_BIG_ENDIAN;
	u64 v64;
	u32 v32;
	u16 v16;

	if (!p)
		return 0;
	switch (size) {
	case 8:
		memcpy(&v64, p, 8);
		return swap ? __builtin_bswap64(v64) : v64;
	case 4:
		memcpy(&v32, p, 4);
		return swap ? __builtin_bswap32(v32) : v32;
	case 2:
		memcpy(&v16, p, 2);
		return swap ? __builtin_bswap16(v16) : v16;
	default:
		return *p;
	}
}

static inline u8 cursor_u8(struct cursor *c)
{
	return (u8)cursor_number(c, 1);
}

static inline u16 cursor_u16(struct cursor *c)
{
	return (u16)cursor_number(c, 2);
}

static inline u32 cursor_u32(struct cursor *c)
{
	return (u32)cursor_number(c, 4);
}

static inline u64 cursor_u64(struct cursor *c)
{
	return cursor_number(c, 8);
}

/* A long of the writer's. */
static inline u64 cursor_word(struct cursor *c)
{
	return cursor_number(c, c->format.word_size);
}

/* A string and its NUL. Without a NUL that is an overrun, and the string is empty. */
static inline const char *cursor_string(struct cursor *c)
{
	size_t left = cursor_left(c);
	size_t length = left ? strnlen((const char *)c->next, left) : 0;
	const u8 *string = cursor_bytes(c, length + 1).data;

	return string ? (const char *)string : "";
}

#endif
