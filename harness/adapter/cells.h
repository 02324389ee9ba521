/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * The columns of a table: what each heading stands for, and how its cells are read.
 *
 * A column has the name of its sort key or output field. The value of a key is a text:
 *
 *	a number, a size, a time	in decimal; in bytes; in nanoseconds
 *	an address			"0x" and hex digits, without padding
 *	a place				"main", "main+0x20" or an address
 *	an answer			"yes" or "no"
 *	what is known of an access	a set of terms; see harness/facts/terms.h
 *	anything that is not known	VALUE_UNKNOWN
 */
#ifndef PERFPROOF_HARNESS_ADAPTER_CELLS_H
#define PERFPROOF_HARNESS_ADAPTER_CELLS_H

#include "harness/facts/facts.h"

/* What a key's cell says. */
struct cell {
	const char *value;
	const char *mode, *thread_name; /* NULL unless it shows them too */
};

struct column_kind {
	const char *headings; /* between bars */
	const char *name; /* NULL if the column is passed over */
	/* NULL for a field, whose cell is a number for each event. @text may be changed. */
	struct cell (*read)(char *text, struct arena *arena);
	/* Of a field with a column for each class: "HEADING=CLASS" between spaces, in order. */
	const char *classes;
};

/* The column whose heading begins @text, and that heading's length. NULL if there is none. */
const struct column_kind *column_headed(const char *text, bool with_classes, size_t *length);

/* A column for a member of a tracepoint, whose heading is its name. */
extern const struct column_kind member_column;

/* "12.34%" is 1234 and "7.5" is 75: a number is in units of its last digit. */
bool read_scaled_number(const char *word, u64 *number);
/* Makes such a text that number. */
bool scale_number(struct fact *fact);

#endif
