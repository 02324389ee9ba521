/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The tests: one for each case and fixture. */
#ifndef PERFPROOF_HARNESS_CASE_PLAN_H
#define PERFPROOF_HARNESS_CASE_PLAN_H

#include "harness/case/case.h"
#include "harness/case/names.h"
#include "util/fixture.h"

enum fixture_kind { FIXTURE_RECORDED, FIXTURE_GENERATED, FIXTURE_CORPUS };

struct fixture {
	enum fixture_kind kind;
	const char *name; /* "s390x/dwarf", a form such as "be64", or a file of the corpus */
	const char *column; /* in the table of results */
	const char *directory; /* of a recorded fixture */
	const char *recording; /* NULL if it is generated */
	const char *machine; /* the directory with symfs/ and kallsyms, or NULL */
	u64 samples; /* as the corpus lists them */
};

/* The one that has the @name, such as "s390x/dwarf", in the folder @fixtures. */
struct fixture recorded_fixture(const char *fixtures, const char *name, struct arena *arena);

struct test {
	const char *name; /* "unwind/signal/s390x" */
	const struct test_case *c;
	struct fixture fixture;
	struct words former_names; /* of the released tests that it replaces */
};

struct selection {
	struct words patterns; /* none for all */
	struct words also; /* not empty: a test must match one of these too */
	unsigned int shard, shards; /* from 1; 0 for all */
};

struct plan {
	ARRAY(struct test_case *) cases;
	ARRAY(struct test) tests;
	ARRAY(struct test) all_tests; /* with those that were not selected */
	struct hash known_names; /* theirs, now and formerly */
	struct renamings renamings;
	const char *mistake; /* of the first case that cannot be read, or NULL */
	size_t selected; /* by the patterns, in all shards */
	struct arena arena;
};

/*
 * @share holds tests/ and fixtures/. @corpus may be NULL. A case that cannot be read makes it fail
 * only if no test is selected without that case. Free it also when it fails.
 */
int plan_make(struct plan *plan, const char *share, const char *corpus,
	      const struct selection *selection, struct pp_error *error);
void plan_free(struct plan *plan);

/* Whether @name could be that of a test which only a corpus gives. */
bool plan_needs_corpus(const struct plan *plan, const char *name);

/* Whether a test has that name, or replaces one that had it. */
bool plan_has_test(const struct plan *plan, const char *name);
/* By its name, or by a former one. */
bool test_selected(const struct words *patterns, const struct test *test);

#endif
