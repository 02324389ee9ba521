/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * The columns that a report can have, with one entry for each in column.c.
 *
 * A sort key, such as "symbol", reads a value from each sample, and samples with the same values
 * make one row. A field, such as "overhead", shows something that is summed over a row's samples.
 */
#ifndef PERFPROOF_REPORT_COLUMN_H
#define PERFPROOF_REPORT_COLUMN_H

#include "report/column_input.h"

/* What a column needs beyond the sample's event, thread, CPU and address. */
enum {
	NEEDS_DETAIL = 1 << 0, /* other fields of the sample */
	NEEDS_LINES = 1 << 1,
	NEEDS_BRANCH = 1 << 2,
	NEEDS_PAYLOAD = 1 << 3, /* a tracepoint's, as text */
	NEEDS_PARENT = 1 << 4,
	NEEDS_SWITCHES = 1 << 5, /* the records of context switches */
	NEEDS_NAMESPACES = 1 << 6,
	NEEDS_MAP = 1 << 7, /* so two frames with the same address and image can differ */
	NEEDS_MEMORY_MODE = 1 << 8,
	NEEDS_HISTORY = 1 << 9, /* of the sample's last branches */
	NEEDS_SPE_RECORD = 1 << 10,
};

struct column;

struct sort_key {
	/* One of these three. The second gets the frame of the column's subject. */
	u64 (*number)(const struct column_input *input);
	struct value (*read)(const struct column_input *input, const struct frame *frame);
	struct value (*read_payload)(const struct column *column, const struct column_input *input);
	/* Without it, the number is printed, or else the label's name or @absent. */
	void (*print)(struct text *out, const struct cell *cell);
	const char *absent;
	enum subject subject;
	/* Rows are in the order of the label's name, and then of the number. */
	bool by_number_alone, last_name_first, is_signed, largest_first;
	bool number_comes_last; /* rows with one name are first in the order of the later keys */
	bool depends_on_samples; /* its text does */
	bool pads_addresses; /* the number is nothing else, and has at least eight digits */
	bool right_aligned;
	bool always_padded; /* also as the last column */
};

/* Every row has the first NR_PLAIN_SUMS; the others only if some field wants more. */
enum sum {
	SUM_PERIOD,
	SUM_SAMPLES,
	SUM_CHILDREN, /* the period of the samples that have the row anywhere in their stack */
	NR_PLAIN_SUMS,
	SUM_LATENCY = NR_PLAIN_SUMS, /* the period, divided among the threads that were running */
	SUM_LATENCY_CHILDREN,
	NR_SHARED_SUMS
};

enum field_format {
	AS_PERCENT, /* of the table's total */
	AS_COUNT,
	AS_AVERAGE, /* for a sample */
	AS_RATE, /* a percentage of the row's own divisor */
	AS_MEAN, /* the whole part of the amount, over the divisor */
	AS_SHARES, /* percentages of the table's total, for each class of sample */
};

enum { MOST_SHARES = 8, SHARE_WIDTH = 7 };

struct output_field {
	enum field_format format;
	/* With @amount or @share_of it has sums of its own; else it shows @sum. */
	enum sum sum;
	u64 (*amount)(const struct column_input *input);
	u64 (*divisor)(const struct column_input *input); /* its sum follows that of @amount */
	/* For AS_SHARES: which of @shares the sample's period goes to. */
	unsigned int (*share_of)(u64 data_src);
	const char *shares[MOST_SHARES];
	enum sum whole; /* what a percentage is of */
	bool describes_graph; /* then it is placed like a key, and does not sort the rows */
};

struct column {
	const char *name, *heading;
	int width; /* at least */
	unsigned int needs;
	bool is_field;
	struct sort_key key;
	struct output_field field;
};

/* It ends with one that has no name. Of several names that begin alike, the first is meant. */
extern const struct column columns[];

static inline struct value key_read(const struct column *column, const struct column_input *input)
{
	if (column->key.number)
		return (struct value){ .number = column->key.number(input) };
	if (column->key.read_payload)
		return column->key.read_payload(column, input);
	return column->key.read(input, input->frames[column->key.subject]);
}

void key_print(const struct column *column, struct text *out, const struct cell *cell);

/* How many sums of its own a field has, and adding an input to them. */
size_t field_own_sums(const struct output_field *field);
void field_add(const struct output_field *field, u64 *sums, const struct column_input *input);

static inline bool field_is_cumulative(const struct output_field *field)
{
	return field->sum == SUM_CHILDREN || field->sum == SUM_LATENCY_CHILDREN;
}

#endif
