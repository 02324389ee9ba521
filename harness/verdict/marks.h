/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The part of a test's result that a baseline keeps, and whether one is worse than another. */
#ifndef PERFPROOF_HARNESS_VERDICT_MARKS_H
#define PERFPROOF_HARNESS_VERDICT_MARKS_H

#include "harness/compare/difference.h"

struct marks {
	bool skipped;
	u64 digest; /* of the case, the fixture and the expected result; 0 if only the verdict
		       counts */
	enum grade run; /* GRADE_MISSING for a wrong status or message, GRADE_WRONG for a grave
			   fault */
	const char *ending; /* of a grave fault, such as "crash-SEGV"; NULL if that is not known */
	size_t extras; /* items that should not be there */
	ARRAY(struct mark) items;
};

size_t marks_count(const struct marks *marks, enum grade grade);
bool marks_pass(const struct marks *marks);
/* As a baseline's line "fails" is read. */
bool marks_are_verdict_only(const struct marks *marks);

/* "77/97 samples (12 short, 8 wrong)" */
const char *marks_score(const struct marks *marks, const char *noun, struct arena *arena);

struct change {
	bool worse, better;
	size_t first_worse; /* the item, or NO_MARK if it is not an item that got worse */
};

/*
 * It is worse if something that was right no longer is, or a stack has become shorter. It is also
 * worse if what was absent is now wrong, unless more than that has become right. It is better only
 * if something has become right, or a crash has gone. If the fixture or the case has changed
 * since, only passing and failing can be compared, and a crash is always worse.
 */
struct change marks_compare(const struct marks *before, const struct marks *now);

#endif
