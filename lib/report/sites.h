/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * Gives numbers to frames, so that a stack can be stored as a string of small words.
 *
 * A site is a frame, as far as the report can tell frames apart: by its line in a call graph, and
 * by the row whose children it adds to. That row has the frame's values for the keys that are about
 * the code, and the sample's for the others.
 *
 * Not thread-safe. A function that gives false has run out of memory.
 */
#ifndef PERFPROOF_REPORT_SITES_H
#define PERFPROOF_REPORT_SITES_H

#include "report/rows.h"

struct site {
	struct row *row; /* NULL if the report has no children */
	struct value call; /* as a call graph shows it; the number is an address that has no name */
	const struct branch_counts *branch; /* of one sample, in a branch history; or NULL */
};

enum { REMEMBERED_FRAMES = 1 << 15 };

struct known_site {
	u64 offset;
	u32 context, number;
};

/* Set the first two, and zero the rest. */
struct sites {
	struct rows *rows;
	enum call_graph_key graph_key;
	ARRAY(struct site) all; /* by their numbers */
	struct hash known; /* those that are not the first of their row */
	struct hash contexts;
	struct arena arena;
	MEMO(struct known_site, REMEMBERED_FRAMES) recent;
};

/* Numbers the frames of a sample that was counted in @row, from the innermost. */
bool sites_number(struct sites *sites, const struct column_input *input, const struct row *row,
		  u32 *numbers);
void sites_free(struct sites *sites);

#endif
