/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * The fields of a tracepoint's payload, as values. The formats are read once; after that any thread
 * may use them. Every offset is checked, since both the formats and the payloads come from the
 * file.
 */
#ifndef PERFPROOF_REPORT_PAYLOAD_H
#define PERFPROOF_REPORT_PAYLOAD_H

#include "data/header.h"

enum payload_kind {
	PAYLOAD_UNSIGNED,
	PAYLOAD_SIGNED,
	PAYLOAD_ADDRESS, /* a pointer or an unsigned long, which are shown in hex */
	PAYLOAD_STRING,
	PAYLOAD_BYTES,
};

struct payload_field {
	const char *name;
	enum payload_kind kind;
	u32 offset, size;
	/* It says where the value is: __data_loc, or __rel_loc from its own end. */
	bool is_indirect;
	bool is_relative;
};

struct payload_format {
	struct payload_field *at;
	size_t count, nr_common; /* the first fields are those that every tracepoint has */
	struct byte_format byte_format;
};

/* A zeroed one has no formats. */
struct payload_formats {
	bool is_read;
	struct hash by_id;
	struct arena arena;
};

/*
 * Reads the TRACING_DATA feature, unless that is done. What is missing or damaged has no format, as
 * nothing has without libtraceevent. False when memory has run out.
 */
bool payload_formats_read(struct payload_formats *formats, const struct header *header);
void payload_formats_free(struct payload_formats *formats);

/* Each of these two gives NULL if there is none. @format may be NULL. */
const struct payload_format *payload_format_of(const struct payload_formats *formats,
					       const struct event *event);
const struct payload_field *payload_field_named(const struct payload_format *format,
						const char *name);

struct payload_value {
	u64 number; /* a signed one is extended */
	struct bytes bytes; /* in the payload; a string's end before its NUL */
};

/* False if the payload is too short for the field. */
bool payload_read(const struct payload_format *format, const struct payload_field *field,
		  struct bytes payload, struct payload_value *value);
/* As the kernel's trace file has it without a print format. A string is not made printable. */
void payload_print(struct text *out, const struct payload_field *field,
		   const struct payload_value *value);

#endif
