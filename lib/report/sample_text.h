/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* One sample, as "perf script" prints it. A new field is one row of script_fields[]. */
#ifndef PERFPROOF_REPORT_SAMPLE_TEXT_H
#define PERFPROOF_REPORT_SAMPLE_TEXT_H

#include "report/sample_printer.h"

/* Which events show a field when -F does not say, if they have it. */
enum shown_by_default {
	SHOWN_ON_REQUEST,
	SHOWN_ALWAYS,
	SHOWN_UNLESS_TRACEPOINT,
	SHOWN_AS_LOCATION, /* the same, but a tracepoint with a stack shows it too */
	SHOWN_FOR_RAW_EVENTS,
};

struct field_row {
	const char *name;
	/* NULL if it only changes how another is printed. Rows in a run may share one. */
	field_fn *print;
	enum shown_by_default shown;
	u64 needs; /* one of these sample fields */
	bool (*suits)(const struct event *event); /* NULL for all. For others it is empty */
	bool of_any_trace; /* as in perf: a sample from a trace has it, as zero if need be */
	bool needs_sequence; /* it depends on earlier items, so one thread prints */
	bool needs_disassembler;
};

extern const struct field_row script_fields[NR_SCRIPT_FIELDS];

/* Fills in the lists of what prints style->fields for @event. */
void style_choose_printers(struct sample_style *style, const struct event *event);

/* The columns up to the time, which other records have too. */
void print_record_start(const struct sample_printer *printer);
/* Up to and with the last newline. */
void print_sample(const struct sample_printer *printer);

#endif
