/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * The shape of a report, worked out from its options as perf does: which columns it has, in what
 * order they are shown and sorted by, and where a row keeps each one's value or sum.
 */
#ifndef PERFPROOF_REPORT_LAYOUT_H
#define PERFPROOF_REPORT_LAYOUT_H

#include "report/payload_key.h"
#include "report/table_options.h"
#include "session/filter.h"

enum {
	MOST_PAYLOAD_KEYS = 100,
	MOST_COLUMNS = 100 + MOST_PAYLOAD_KEYS, /* column.c has fewer, and none is used twice */
};

struct placed_column {
	const struct column *column;
	const char *heading;
	size_t index; /* of its value among a row's keys, or of its first sum */
	size_t level; /* of a key in a hierarchy, from 0 */
	int fixed_width; /* or 0 */
	const char *only_value; /* not NULL: a filter names just this one */
	bool is_left_out; /* as it would say that in every row */
};

struct column_list {
	struct placed_column *at[MOST_COLUMNS];
	size_t count;
};

/* It points into itself, so it cannot be copied. */
struct layout {
	struct placed_column all[MOST_COLUMNS];
	size_t count;
	struct column_list shown, sorted;
	struct column_list keys; /* in the order of a row's values, which is by level */
	struct column_list own_sums; /* the fields that have sums of their own */
	size_t nr_sums; /* for each event of a row */
	size_t nr_levels; /* 1 unless it is a hierarchy */
	unsigned int needs, subjects; /* of all columns; the second has a bit for each */

	bool branches; /* a row counts branches, and not samples */
	bool children, call_graphs, callers_first;
	bool branch_history; /* a stack begins with the sample's last branches */
	bool filters_rows; /* --symbol-filter chooses among the rows, and not among the samples */
	bool graph_repeats_row; /* a call graph begins with the function that its row names */
};

/*
 * Fails if a name is unknown, if the options conflict, or if they need what was not recorded.
 * @payload_keys must outlive the layout.
 */
int layout_make(struct layout *layout, const struct table_options *options,
		const struct filter *filter, const struct header *header,
		struct payload_keys *payload_keys, struct pp_error *error);
/*
 * As for a recording that has everything: enough to check the options, and to learn what they need.
 * With @may_name_payloads, a name that is not known is passed over.
 */
int layout_sketch(struct layout *layout, const struct table_options *options,
		  bool may_name_payloads, struct pp_error *error);

/* NULL if the report does not have that key. */
const struct placed_column *layout_key(const struct layout *layout, const char *name);

#endif
