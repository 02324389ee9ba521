/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The oracles themselves, and what they share. Only this folder includes it. */
#ifndef PERFPROOF_HARNESS_EXPECT_ORACLES_H
#define PERFPROOF_HARNESS_EXPECT_ORACLES_H

#include "harness/expect/judgement.h"

int expect_stacks(struct judgement *j);
int expect_steps(struct judgement *j);
int expect_trace(struct judgement *j);
int expect_spe(struct judgement *j);
int expect_values(struct judgement *j);
int expect_copy(struct judgement *j);
int expect_source(struct judgement *j);
int expect_count(struct judgement *j);
int expect_table(struct judgement *j);
int expect_samples(struct judgement *j);
int expect_sharing(struct judgement *j);
int expect_tasks(struct judgement *j);
int expect_refusal(struct judgement *j);
int expect_origin(struct judgement *j);
int expect_second(struct judgement *j);
int expect_golden(struct judgement *j);
int expect_templates(struct judgement *j);
int expect_record_templates(struct judgement *j);

static inline struct arena *arena_of(struct judgement *j)
{
	return &j->expected.facts.arena;
}

static inline bool has_detail(const struct judgement *j, const char *word)
{
	return words_contain(&j->test->c->details, word);
}

static inline struct fact *add_fact(struct judgement *j, struct fact_item *item, struct fact fact)
{
	return item_add(&j->expected.facts, item, fact);
}

static inline const char *fixture_file(struct judgement *j, const char *name)
{
	return format(arena_of(j), "%s/%s", j->test->fixture.directory, name);
}

#endif
