/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The columns that a command asks for, and those by which its rows are sorted. */
#ifndef PERFPROOF_HARNESS_PROFILE_LAYOUT_H
#define PERFPROOF_HARNESS_PROFILE_LAYOUT_H

#include "harness/profile/keys.h"
#include "harness/profile/sums.h"

/* Either a key or a field. */
struct table_column {
	const struct sort_key *key;
	const struct summed_field *field;
	size_t level; /* of a key in a hierarchy, from 0 */
};

struct table_columns {
	ARRAY(struct table_column) all;
};

struct table_layout {
	struct table_columns shown, sorted;
	size_t nr_levels; /* 1 unless it is a hierarchy */
};

/* Gives NULL, or the name of a column that is not known or does not suit the command. */
const char *layout_read(struct table_layout *layout, const struct request *request,
			const struct profile *profile);
void layout_free(struct table_layout *layout);

#endif
