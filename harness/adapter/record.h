/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * The text of a record, from "PERF_RECORD_" on, which "report -D" and "script --show-*-events"
 * share. A record's item has its type's name as its kind, but that of a sample is KIND_SAMPLE.
 */
#ifndef PERFPROOF_HARNESS_ADAPTER_RECORD_H
#define PERFPROOF_HARNESS_ADAPTER_RECORD_H

#include "harness/facts/facts.h"

#define RECORD_PREFIX "PERF_RECORD_"

struct record_reader {
	struct facts *facts;
	struct fact_item *item; /* the record whose lines are being read, or NULL */
	const char *list; /* which of a sample's lists its numbered lines belong to */
};

/* Adds the item for @text, which is in @line and begins with RECORD_PREFIX. NULL if unreadable. */
struct fact_item *record_begin(struct record_reader *reader, const char *line, const char *text);
/* Whether @line says more about the record. */
bool record_continue(struct record_reader *reader, const char *line);

/* Whether the text of that kind of record has the fact. */
bool record_shows(const char *kind, const char *name);

#endif
