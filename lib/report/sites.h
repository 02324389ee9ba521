/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * Gives numbers to the parts of a stack, so that it can be stored as a string of small words.
 *
 * A site is a frame, as far as the report can tell frames apart: the values of the keys that are
 * about the code, and its line in a call graph. A context is the rest: the event, and the values of
 * the other keys. A context and a site together name a row.
 *
 * Not thread-safe. A function that gives NULL has run out of memory.
 */
#ifndef PERFPROOF_REPORT_SITES_H
#define PERFPROOF_REPORT_SITES_H

#include "report/rows.h"

struct site {
	u32 number;
	struct member *member; /* only a context has one */
	struct value call; /* as a call graph shows it; the number is an address that has no name */
	const struct branch_counts *branch; /* of one sample, in a branch history; or NULL */

	/* What was last found out about it. */
	const struct site *context;
	struct row *row; /* in that context */
	struct call_group *group; /* row_tree.c's */

	struct value keys[]; /* as a row's, but those that are the other part's are zero */
};

enum { REMEMBERED_FRAMES = 1 << 15 };

struct known_site {
	u64 offset;
	u32 number;
};

/* Set the first two, and zero the rest. */
struct sites {
	struct rows *rows;
	enum call_graph_key graph_key;
	ARRAY(struct site *) all; /* by their numbers */
	struct hash known;
	struct arena arena;
	MEMO(struct known_site, REMEMBERED_FRAMES) recent;
};

/* The context of a sample that was counted in @row. */
const struct site *sites_context(struct sites *sites, struct member *member, const struct row *row);
/* Stores the number of a frame of the sighting's stack. False when memory has run out. */
bool sites_number(struct sites *sites, const struct sighting *sighting, size_t index, u32 *number);
struct row *sites_row(struct sites *sites, const struct site *context, struct site *site);
void sites_free(struct sites *sites);

#endif
