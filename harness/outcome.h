/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What came of one test: a verdict on each item, and the first difference. */
#ifndef PERFPROOF_HARNESS_OUTCOME_H
#define PERFPROOF_HARNESS_OUTCOME_H

#include "util/memory.h"

/* From best to worst: a wrong answer is worse than none. */
enum verdict { RIGHT, SHORT, MISSING, WRONG, NR_VERDICTS };

extern const char *const verdict_names[NR_VERDICTS];

struct mark {
	enum verdict verdict;
	unsigned int reach; /* of a short item: how many frames it has */
};

/* The part that a baseline keeps. */
struct marks {
	bool skipped;
	u64 digest; /* of the case, the fixture and the expected result */
	enum verdict run; /* MISSING for a wrong status or message, WRONG for a crash or hang */
	size_t extras; /* items that should not be there */
	ARRAY(struct mark) items;
};

struct difference {
	const char *where, *expected, *got;
	const char *kind; /* of a sample, for "diff", where A is what was got */
};

struct outcome {
	struct marks marks;
	const char *noun; /* what the items are */
	const char *skip_reason;
	const char *run_problem;
	const char *broken; /* why the harness could not run the test */
	const char *command; /* that reproduces it */
	bool uses_scratch; /* the command names a file that was made for it */
	const char *output; /* of a golden test */

	ARRAY(struct difference) differences; /* beside the items */
	struct difference extra; /* the first */
	struct arena arena;
};

/* The strings must last as long as the outcome's arena. */
void outcome_add(struct outcome *outcome, struct mark mark, struct difference difference);
void outcome_add_extra(struct outcome *outcome, const char *where, const char *got);
void outcome_free(struct outcome *outcome);

static inline void outcome_add_right(struct outcome *outcome)
{
	outcome_add(outcome, (struct mark){ RIGHT }, (struct difference){ 0 });
}

size_t marks_count(const struct marks *marks, enum verdict verdict);
bool marks_pass(const struct marks *marks);

/* "77/97 samples (12 short, 8 wrong)" */
void outcome_print_score(struct text *out, const struct outcome *outcome);

#endif
