/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * Each layout in perf.data is described once, by a function that passes the members of a struct to
 * a codec in file order. The codec's mode says which way the values go, so reading, writing and the
 * "name=value" text of generated fixtures cannot drift apart.
 *
 * A codec remembers its first problem, and gives zeros and empty arrays from then on.
 */
#ifndef PERFPROOF_DATA_CODEC_H
#define PERFPROOF_DATA_CODEC_H

#include "base/arena.h"
#include "base/cursor.h"
#include "base/text.h"
#include "data/fields.h"

enum codec_mode {
	CODEC_READ, /* @in to the struct */
	CODEC_PARSE, /* @fields to the struct; what is left out is zero */
	CODEC_WRITE, /* the struct to bytes in @out */
	CODEC_PRINT, /* the struct to " name=value" in @out */
};

struct codec {
	enum codec_mode mode;
	struct cursor in; /* its format is also that of the bytes written */
	struct fields *fields;
	struct text *out;
	struct arena *arena; /* for arrays. Strings and bytes that are read point into @in */
	const char *bad_field;
	bool out_of_memory;
};

struct numbers {
	u64 *at;
	u64 count;
};

struct strings {
	const char **at;
	u32 count;
};

/* One member of a C bitfield, as a little-endian compiler numbers its bits. */
struct bitfield {
	const char *name;
	u8 shift, width;
};

static inline struct codec codec_reading(struct bytes bytes, struct byte_format format,
					 struct arena *arena)
{
	return (struct codec){
		.mode = CODEC_READ,
		.in = cursor_over(bytes, format),
		.arena = arena,
	};
}

static inline struct codec codec_writing(struct text *out, struct byte_format format)
{
	return (struct codec){ .mode = CODEC_WRITE, .in = { .format = format }, .out = out };
}

static inline bool codec_fills(const struct codec *c)
{
	return c->mode <= CODEC_PARSE;
}

static inline void codec_reject(struct codec *c, const char *name)
{
	if (!c->bad_field)
		c->bad_field = name;
	cursor_bytes(&c->in, cursor_left(&c->in));
}

u64 codec_convert_number(struct codec *c, const char *name, u64 value, unsigned int size);

/* Returns the field's value: the one read, or else @value. */
static inline u64 codec_number(struct codec *c, const char *name, u64 value, unsigned int size)
{
	if (c->mode != CODEC_READ)
		return codec_convert_number(c, name, value, size);
	value = cursor_number(&c->in, size);
	if (c->in.overrun)
		codec_reject(c, name);
	return value;
}

/* A member whose C type has the width that it has in the file. */
#define codec_as(c, name, member) \
	((member) = (__typeof__(member))codec_number(c, name, member, sizeof(member)))
/* The same, named as in the struct. */
#define codec_field(c, object, member) codec_as(c, #member, (object)->member)

void codec_pad(struct codec *c, size_t size);
/* A u64 made of the bitfields in @layout, which ends with a NULL name and leaves no bit out. */
void codec_bitfields(struct codec *c, const struct bitfield *layout, u64 *value);
void codec_bytes(struct codec *c, const char *name, struct bytes *bytes, u64 size);
/* A length of @width bytes, then that many bytes. Text gives only the bytes. */
void codec_sized_bytes(struct codec *c, const char *name, struct bytes *bytes, unsigned int width);
void codec_remaining_bytes(struct codec *c, const char *name, struct bytes *bytes);

/* A string that ends a record: NUL-terminated and padded to 8 bytes. */
void codec_last_string(struct codec *c, const char *name, const char **string);
void codec_fixed_string(struct codec *c, const char *name, const char **string, size_t size);
/* As in header features: a u32 length, and a string padded to a multiple of 64 bytes. */
void codec_sized_string(struct codec *c, const char *name, const char **string);
/* A u32 count, then that many sized strings. */
void codec_strings(struct codec *c, const char *name, struct strings *strings);

/* The count of the elements that each give one @name, as a number of @width bytes. */
u64 codec_count(struct codec *c, const char *name, u64 count, unsigned int width);
/* The same where the file has no count, and elements of @size bytes fill the rest. */
u64 codec_implied_count(struct codec *c, const char *name, u64 count, size_t size);
/* Whether an optional last part, which begins with @name, is there. */
bool codec_has_more(struct codec *c, const char *name, bool present);

/*
 * Makes the array that @at points to, when filling. Returns @count, or 0 if so many elements of at
 * least @least bytes each cannot be there; so no allocation trusts the file.
 */
u64 codec_make_array(struct codec *c, const char *name, void *at, size_t size, u64 count,
		     size_t least);

/* Visits the @n elements of a struct with the members "at" and "count". */
#define codec_for_each(c, name, item, array, n, least)                  \
	(array)->count = (__typeof__((array)->count))codec_make_array(  \
		c, name, &(array)->at, sizeof(*(array)->at), n, least); \
	for (__typeof__((array)->at) item = (array)->at;                \
	     item && item < (array)->at + (array)->count; item++)

/* The same, after a count as wide as the member "count". */
#define codec_for_each_counted(c, name, item, array, least) \
	codec_for_each(c, name, item, array,                \
		       codec_count(c, name, (array)->count, sizeof((array)->count)), least)

void codec_numbers(struct codec *c, const char *name, struct numbers *numbers, u64 count,
		   unsigned int width);

/* Appends a number in the given byte order. */
void put_number(struct text *out, bool big_endian, u64 value, unsigned int size);
/* Overwrites one. */
void patch_number(struct text *out, size_t offset, bool big_endian, u64 value, unsigned int size);

#endif
