/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * A finding is one difference, stripped of all that does not matter to it, so that it can be
 * recognised in the output for a smaller recording. It is a right item, which the good output has
 * more often than the bad one, and a wrong item, of which the opposite holds.
 */
#ifndef PERFPROOF_HARNESS_REDUCE_FINDING_H
#define PERFPROOF_HARNESS_REDUCE_FINDING_H

#include "harness/adapter/adapter.h"
#include "harness/compare/compare.h"
#include "harness/subject/fault.h"

/* It points into what it was made from. */
struct finding {
	const struct run_fault *fault; /* not NULL: the run ends so, and the rest is unused */
	const struct difference *difference;
	const struct fact_item *right, *wrong; /* either may be NULL */
	struct frame_context frames;
	/* Any difference in the same place counts: a row's numbers change with each sample. */
	bool is_loose;
	/* The right stack counts to its end: an unwinder that cannot get there may print none of
	 * it. */
	bool needs_whole_stack;
	/* No subject gives the right answer, so only the bad output and the truth are known. */
	bool is_lone;
	const struct facts *expected, *seen; /* of a lone one */
};

/* What one command prints, and so how to read it. */
struct output_kind {
	const struct adapter *adapter; /* NULL if none reads it */
	const struct words *arguments;
};

struct output_pair {
	const char *bad, *good;
};

/* Two outputs, with the good one as the expectation. */
struct comparison {
	struct expectation expected;
	struct facts seen;
	struct outcome outcome;
};

void comparison_make(struct comparison *comparison, const struct output_kind *kind,
		     struct output_pair outputs, const struct mapped_files *files);
void comparison_free(struct comparison *comparison);
/* The first difference in the same fact of the same kind of item, or NULL. */
const struct difference *comparison_find(const struct comparison *comparison,
					 const struct difference *like, bool needs_same_key);

/* Makes the narrowest finding of @difference that tells the outputs apart. False if none does. */
bool finding_make(struct finding *finding, const struct difference *difference,
		  const struct output_kind *kind, struct output_pair outputs, struct arena *arena);
/* Whether the two still differ in that way. */
bool finding_shows(const struct finding *finding, const struct output_kind *kind,
		   struct output_pair outputs);

/* Whether @seen is @wanted, which is the finding's right item or its wrong one. */
bool finding_matches(const struct finding *finding, const struct fact_item *wanted,
		     const struct fact_item *seen);
size_t finding_count(const struct finding *finding, const struct fact_item *wanted,
		     const struct facts *facts);
/* Of a difference in a stack: the index of its frame among those that are printed. */
size_t finding_frame(const struct finding *finding);

#endif
