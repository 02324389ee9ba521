/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What a subject was seen to get wrong, item by item. docs/checking.md has the format. */
#ifndef PERFPROOF_HARNESS_VERDICT_BASELINE_H
#define PERFPROOF_HARNESS_VERDICT_BASELINE_H

#include "harness/case/plan.h"
#include "harness/subject/identity.h"
#include "harness/verdict/marks.h"

/* Version 2 added the names of a test's defects, how a run ended, and a wrong item's reach. */
enum { BASELINE_VERSION = 2 };

struct baseline_entry {
	const char *test;
	struct marks marks;
	const char *defects; /* between commas, or NULL */
	bool is_explained; /* those defects accounted for every difference */
};

/* A user's own note on some tests. */
struct baseline_reason {
	struct words tests; /* patterns */
	const char *text;
};

struct baseline {
	const char *path; /* NULL if there is none */
	unsigned int version; /* of its format; 0 if it gives none, which means 1 */
	struct identity identity;
	ARRAY(struct baseline_entry) entries;
	struct hash by_test;
	ARRAY(struct baseline_reason) reasons;
	struct arena arena;
};

/* Free it also when they fail. */
int baseline_read(struct baseline *baseline, const char *path, struct pp_error *error);
/* The one in @directory for this subject, or else for the nearest older; there may be none. */
int baseline_choose(struct baseline *baseline, const char *directory,
		    const struct identity *identity, struct pp_error *error);
void baseline_free(struct baseline *baseline);

/* Both go by the test's name, or else by a former one, and give NULL if it has none. */
const struct baseline_entry *baseline_find(const struct baseline *baseline,
					   const struct test *test);
const char *baseline_reason(const struct baseline *baseline, const struct test *test);

/* The start of a new baseline, with the reasons of @old; then a line for each test. */
void baseline_print_start(struct text *out, const struct identity *identity,
			  const struct baseline *old);
void baseline_print_entry(struct text *out, const struct baseline_entry *entry);

#endif
