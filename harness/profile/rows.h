/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The rows of a table: its hits, grouped by their keys and put in order. */
#ifndef PERFPROOF_HARNESS_PROFILE_ROWS_H
#define PERFPROOF_HARNESS_PROFILE_ROWS_H

#include "harness/profile/layout.h"

/* The table of one event, or of a group's. */
struct tally {
	const struct profile *profile;
	const struct request *request;
	const struct table_layout *layout;
	size_t first_event, nr_events;
	struct hits whole; /* what its percentages are parts of */
	struct hits chosen;
};

struct tallied_row {
	struct hits hits;
	bool ties; /* with the row before it, so that either may come first */
};

struct tallied_rows {
	ARRAY(struct tallied_row) all;
};

/* Groups @hits by the keys of one level of the layout. */
void tallied_rows_make(struct tallied_rows *rows, const struct tally *tally,
		       const struct hits *hits, size_t level);
void tallied_rows_free(struct tallied_rows *rows);

struct key_value row_value(const struct tally *tally, const struct tallied_row *row,
			   const struct sort_key *key);

/* The sum of the field of that name. */
u64 tally_sum(const struct tally *tally, const struct hits *hits, const char *field, size_t event);

#endif
