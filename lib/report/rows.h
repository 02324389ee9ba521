/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * The tables of a report and their rows. A table is of one event, or of a group of them. It has a
 * row for each combination of the keys' values, with the layout's sums for each of its events.
 *
 * In a hierarchy a row's parent has the keys of the levels above it; its other keys are zero.
 * Not thread-safe. A function that gives NULL or false has run out of memory.
 */
#ifndef PERFPROOF_REPORT_ROWS_H
#define PERFPROOF_REPORT_ROWS_H

#include "report/layout.h"

/* Where an event's samples are counted. */
struct member {
	const struct event *event;
	struct table *table;
	size_t index; /* among the table's members */
	u64 samples; /* as recorded, however many branches each has */
	bool is_sampled; /* also if a filter has left none of its samples to count */
	u64 *totals; /* what the percentages are of */
};

struct table {
	ARRAY(struct member *) members;
	const char *group_name; /* NULL unless the recording has this group */
	ARRAY(struct row *) rows; /* of all levels */
};

struct family {
	struct row *parent; /* NULL in the first level */
	struct row *child, *sibling; /* in their order, once the table is sorted */
};

struct row {
	struct table *table;
	struct family *family; /* NULL unless the rows have several levels */
	u16 level;

	/* The rest is for sites.c and callers.c. */
	bool has_site;
	u32 first_site;
	u32 last_stack; /* a stack counts once, however often it passes through the row */
	u32 depth; /* of the longest stack from the row on */
	u32 nr_runs;
	u32 first_run;

	struct value keys[]; /* the sums follow them */
};

/* Set @layout, and zero the rest. */
struct rows {
	const struct layout *layout;
	ARRAY(struct member *) members; /* by the event's index; some are NULL */
	struct hash all;
	struct arena arena;
};

/* Gives each of the recording's groups one table. If it has none, all its events are one group. */
bool rows_group_events(struct rows *rows, const struct header *header);
/* An event that is in no group gets a table of its own. */
struct member *rows_member(struct rows *rows, const struct event *event);
void rows_free(struct rows *rows);

/* What is looked for: a row of the last level. */
struct row_key {
	struct table *table;
	const struct value *values;
	u64 digest;
};

struct row_key row_key(const struct rows *rows, struct table *table, const struct value *values);
/* Speeds up finding these soon, where the rows are too many for the processor's cache. */
void rows_prefetch(const struct rows *rows, const struct row_key *keys, size_t count);
/* Adds the row, and those above it, if they are new. */
struct row *rows_find(struct rows *rows, const struct row_key *key);

/* Frees what only rows_find() needs. */
void rows_close(struct rows *rows);

static inline u64 *row_sums(const struct layout *layout, const struct row *row, size_t member)
{
	return (u64 *)(row->keys + layout->keys.count) + member * layout->nr_sums;
}

static inline size_t row_size(const struct layout *layout, size_t nr_members)
{
	return sizeof(struct row) + layout->keys.count * sizeof(struct value) +
	       nr_members * layout->nr_sums * sizeof(u64);
}

static inline struct row *row_parent(const struct row *row)
{
	return row->family ? row->family->parent : NULL;
}

#endif
