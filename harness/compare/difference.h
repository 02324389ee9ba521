/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What comparing gives: a grade for each item that was expected, and every difference. */
#ifndef PERFPROOF_HARNESS_COMPARE_DIFFERENCE_H
#define PERFPROOF_HARNESS_COMPARE_DIFFERENCE_H

#include "harness/facts/facts.h"

/* From best to worst: a wrong answer is worse than none. */
enum grade { GRADE_RIGHT, GRADE_SHORT, GRADE_MISSING, GRADE_WRONG, NR_GRADES };

extern const char *const grade_names[NR_GRADES];

struct mark {
	enum grade grade;
	unsigned int reach; /* how many of its frames, or else of its facts, are right */
};

enum deviation {
	/* Of an item, a fact or a stack. */
	DEVIATION_MISSING,
	DEVIATION_SHORT,
	DEVIATION_WRONG,
	DEVIATION_EXTRA,
	DEVIATION_MISPLACED,
	DEVIATION_UNREADABLE,
	/* Of a run as a whole. */
	DEVIATION_STATUS,
	DEVIATION_SILENT,
	DEVIATION_MESSAGE,
	DEVIATION_CRASH,
	DEVIATION_HANG,
	DEVIATION_FLOOD,
	DEVIATION_SANITISER,
	NR_DEVIATIONS,
};

/* "missing", "crash" and so on. deviation_named() gives NR_DEVIATIONS for any other word. */
const char *deviation_name(enum deviation how);
enum deviation deviation_named(const char *name);

#define NO_MARK SIZE_MAX
#define PART_NAMELESS "name" /* a frame has none, which is not to have a wrong one */

/* It points into the two lists of facts that were compared. */
struct difference {
	enum deviation how;
	size_t mark; /* that it lowers */
	const struct fact_item *expected_item, *seen_item; /* either may be NULL */
	const char *fact; /* NULL if it is about the item as a whole */
	const struct fact *expected, *seen;
	/* The two items may be unrelated: one that is missing, and an extra one in its place. */
	bool is_paired_by_place;

	/* In a stack: */
	size_t frame; /* the first that is not right, not counting the leading ones */
	const char
		*part; /* of that frame: "address", "symbol", "name", "offset", "file" or "frame" */
	const struct stack_rule *rule; /* the one that fits best */
	bool is_in_leading;
};

struct outcome {
	ARRAY(struct mark) marks;
	size_t extras; /* items that should not be there, and lines that could not be read */
	ARRAY(struct difference) differences;
};

void outcome_free(struct outcome *outcome);

static inline const struct fact_item *difference_item(const struct difference *d)
{
	return d->expected_item ? d->expected_item : d->seen_item;
}

/* A difference in words. */
struct difference_text {
	const char *where, *expected, *got;
};

struct difference_text difference_describe(const struct difference *difference,
					   struct arena *arena);

#endif
