/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * Sort keys that are fields of tracepoints. Unlike those of column.c, they are made from the
 * recording. As in perf, one is named FIELD, EVENT.FIELD or %NUMBER.FIELD, with "/raw" after it for
 * the value without its print format; "trace_fields" stands for all the fields of all the events.
 */
#ifndef PERFPROOF_REPORT_PAYLOAD_KEY_H
#define PERFPROOF_REPORT_PAYLOAD_KEY_H

#include "report/column.h"
#include "report/payload.h"

#define ALL_PAYLOAD_FIELDS "trace_fields"

/* Set @raw, and zero the rest. */
struct payload_keys {
	bool raw; /* as if each had "/raw" */
	struct payload_formats formats;
	ARRAY(const struct column *) made;
	ARRAY(const struct column *) found; /* by the last search */
	struct arena arena;
};

/*
 * Puts the columns that a name stands for in keys->found, which is empty if there are none. A field
 * gives the same column each time. False when memory has run out.
 */
bool payload_keys_find(struct payload_keys *keys, const struct header *header, const char *name,
		       size_t length);
void payload_keys_free(struct payload_keys *keys);

/* Whether the samples of @event have a value for such a column. */
bool payload_key_applies(const struct column *column, const struct event *event);

#endif
