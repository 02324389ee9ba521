// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/expect/oracle.h"

#include "harness/expect/oracles.h"

enum need {
	NEEDS_NOTHING,
	NEEDS_TRUTH,
	NEEDS_TRACE,
	NEEDS_RECORDED,
	NEEDS_GENERATED,
	NEEDS_CORPUS
};

static const struct {
	int (*expect)(struct judgement *j);
	enum need need;
} oracles[NR_ORACLES] = {
	[TRUTH_STACKS] = { .expect = expect_stacks, .need = NEEDS_TRUTH },
	[TRUTH_STEPS] = { .expect = expect_steps, .need = NEEDS_TRUTH },
	[TRUTH_TRACE] = { .expect = expect_trace, .need = NEEDS_TRACE },
	[TRUTH_SPE] = { .expect = expect_spe, .need = NEEDS_TRACE },
	[TRUTH_RECORDS] = { .expect = expect_record_templates, .need = NEEDS_TRUTH },
	[TRUTH_VALUES] = { .expect = expect_values, .need = NEEDS_NOTHING },
	[TRUTH_COUNT] = { .expect = expect_count, .need = NEEDS_CORPUS },
	[TRUTH_TABLE] = { .expect = expect_table, .need = NEEDS_GENERATED },
	[TRUTH_SAMPLES] = { .expect = expect_samples, .need = NEEDS_GENERATED },
	[TRUTH_SHARING] = { .expect = expect_sharing, .need = NEEDS_GENERATED },
	[TRUTH_TASKS] = { .expect = expect_tasks, .need = NEEDS_GENERATED },
	[TRUTH_REFUSAL] = { .expect = expect_refusal, .need = NEEDS_NOTHING },
	[TRUTH_COPY] = { .expect = expect_copy, .need = NEEDS_GENERATED },
	[TRUTH_SOURCE] = { .expect = expect_source, .need = NEEDS_GENERATED },
	[PARITY_ORIGIN] = { .expect = expect_origin, .need = NEEDS_RECORDED },
	[PARITY_SECOND] = { .expect = expect_second, .need = NEEDS_NOTHING },
	[GOLDEN] = { .expect = expect_golden, .need = NEEDS_NOTHING },
};

static bool describes_trace(const struct test_case *c)
{
	array_for_each(statement, &c->statements.all)
		if (says(statement, "trace"))
			return true;
	return false;
}

static const char *unmet_need(const struct judgement *j, enum need need)
{
	enum fixture_kind kind = j->test->fixture.kind;

	if (need == NEEDS_TRACE && !(kind == FIXTURE_GENERATED && describes_trace(j->test->c)))
		need = NEEDS_TRUTH;
	if (need == NEEDS_CORPUS && kind != FIXTURE_CORPUS)
		return "only a corpus has counts";
	if (need == NEEDS_GENERATED && kind != FIXTURE_GENERATED)
		return "this oracle needs a generated fixture";
	if ((need == NEEDS_RECORDED || need == NEEDS_TRUTH) && !j->scenario)
		return "this oracle needs a recorded fixture";
	if (need == NEEDS_TRUTH && !j->scenario->has_truth)
		return "this oracle needs a fixture with a truth file";
	return NULL;
}

int oracle_consult(struct judgement *j)
{
	const struct test_case *c = j->test->c;
	const char *unmet = unmet_need(j, oracles[c->oracle].need);

	if (unmet)
		return fail(j->error, "%s: %s", c->path, unmet);
	if (j->scenario)
		j->expected.frames.files = &j->scenario->files;
	if (c->oracle == TRUTH_VALUES && c->has_templates)
		return expect_templates(j);
	return oracles[c->oracle].expect(j);
}

void judgement_free(struct judgement *j)
{
	expectation_free(&j->expected);
	mapped_files_free(&j->generated_maps);
	facts_free(&j->seen);
	array_free(&j->arguments.all);
	array_free(&j->second_arguments.all);
}
