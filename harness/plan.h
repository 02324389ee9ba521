/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The tests: one for each case and fixture. */
#ifndef PERFPROOF_HARNESS_PLAN_H
#define PERFPROOF_HARNESS_PLAN_H

#include "harness/case.h"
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

struct test {
	const char *name; /* "unwind/signal/s390x" */
	const struct test_case *c;
	struct fixture fixture;
};

struct selection {
	struct words patterns; /* none for all */
	unsigned int shard, shards; /* from 1; 0 for all */
};

struct plan {
	ARRAY(struct test_case *) cases;
	ARRAY(struct test) tests;
	struct words all_names; /* with those that were not selected */
	size_t selected; /* by the patterns, in all shards */
	struct arena arena;
};

/* @share holds tests/ and fixtures/. @corpus may be NULL. Free it also when it fails. */
int plan_make(struct plan *plan, const char *share, const char *corpus,
	      const struct selection *selection, struct pp_error *error);
void plan_free(struct plan *plan);

/* Whether @name could be that of a test which only a corpus gives. */
bool plan_needs_corpus(const struct plan *plan, const char *name);

/* A pattern is a shell pattern for the whole name, or for some of its parts between slashes. */
bool name_selected(const struct words *patterns, const char *name);

#endif
