/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What a subject was seen to get wrong, item by item, and why. docs/checking.md */
#ifndef PERFPROOF_HARNESS_BASELINE_H
#define PERFPROOF_HARNESS_BASELINE_H

#include "base/hash.h"
#include "harness/outcome.h"
#include "harness/subject.h"

enum { BASELINE_VERSION = 1 };

struct baseline_entry {
	const char *test;
	struct marks marks;
};

struct baseline_reason {
	struct words tests; /* patterns */
	const char *text;
};

struct baseline {
	const char *path; /* NULL if there is none */
	struct identity identity;
	ARRAY(struct baseline_entry) entries;
	ARRAY(struct baseline_reason) reasons;
	struct arena arena;
};

/* Free it also when they fail. */
int baseline_read(struct baseline *baseline, const char *path, struct pp_error *error);
/* The one in @directory for this subject, or else for the nearest older; there may be none. */
int baseline_choose(struct baseline *baseline, const char *directory,
		    const struct identity *identity, struct pp_error *error);
void baseline_free(struct baseline *baseline);

/* Both give NULL if it has none for this test. */
const struct marks *baseline_marks(const struct baseline *baseline, const char *test);
const char *baseline_reason(const struct baseline *baseline, const char *test);

/* The start of a new baseline, with the reasons of @old; then a line for each test. */
void baseline_print_start(struct text *out, const struct identity *identity,
			  const struct baseline *old);
void baseline_print_entry(struct text *out, const char *test, const struct marks *marks);
bool marks_are_verdict_only(const struct marks *marks);

struct change {
	bool worse, better;
	size_t first_worse; /* the item, or SIZE_MAX if it is not an item that got worse */
};

/* If the fixture or the case has changed since, only passing and failing can be compared. */
struct change marks_compare(const struct marks *before, const struct marks *now);

#endif
