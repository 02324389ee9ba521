/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * The counts that "perf stat record" stores, as "perf script" prints them: at the end of each
 * round, a line for each event, thread and CPU, with what was counted in that round.
 */
#ifndef PERFPROOF_REPORT_STAT_TEXT_H
#define PERFPROOF_REPORT_STAT_TEXT_H

#include "data/record.h"

struct stat_count;

/* A zeroed one is ready. A lack of memory is left in the text, as text.failed. */
struct stat_printer {
	ARRAY(struct stat_count) round;
	ARRAY(s64) threads; /* a count names its thread by its place here */
	struct hash previous; /* the totals of the round before */
	struct arena arena;
	bool has_heading;
};

static inline bool record_is_for_stat(u32 type)
{
	return type == RECORD_STAT || type == RECORD_STAT_ROUND || type == RECORD_THREAD_MAP;
}

/* For such records, in their order. @event is that of a STAT record, or NULL if it has none. */
void stat_print_record(struct stat_printer *printer, struct text *out, const struct record *record,
		       const struct event *event);
/* Prints the counts of a round that never ended, with a time of 0. */
void stat_print_rest(struct stat_printer *printer, struct text *out);
void stat_printer_free(struct stat_printer *printer);

#endif
