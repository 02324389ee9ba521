/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* One sample, as "perf script" prints it. */
#ifndef PERFPROOF_REPORT_SAMPLE_TEXT_H
#define PERFPROOF_REPORT_SAMPLE_TEXT_H

#include "report/instruction_text.h"
#include "report/script_fields.h"
#include "report/tracepoint.h"

/* How the records of one event are printed. */
struct sample_style {
	u64 fields;
	bool stacks, nanoseconds;
	const char *event_name;
	int event_width;
	u64 wall_clock_offset;
	struct tracepoints *tracepoints;
	struct disassembler *disassembler;
};

/* Where some columns of an earlier sample are, in the same text. */
struct printed_part {
	const struct item *item; /* NULL if there is none */
	u64 address;
	size_t start, size;
};

/* A trace has many samples for each time and each address, so most of its text is copied. */
struct printed_parts {
	struct printed_part starts[16], sources[256], targets[256];
};

/* The columns up to the time, which other records have too. */
void print_record_start(struct text *out, const struct sample_style *style,
			const struct item *item);
void print_sample(struct text *out, const struct sample_style *style, const struct item *item,
		  struct resolver *resolver, struct printed_parts *earlier);

#endif
