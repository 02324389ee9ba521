// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/explore/judge.h"

#include <sys/stat.h>

#include "base/file.h"
#include "harness/explore/compose.h"

#define TEST_NAME "explore/scenario"

static int open_subject(struct judge *judge, struct judge_subject *s, const char *command,
			struct pp_error *error)
{
	if (subject_open(&s->subject, command, judge->scratch, judge->seconds, error) < 0) {
		subject_free(&s->subject);
		return -1;
	}
	prober_start(&s->prober, &s->subject, judge->scratch, judge->fixtures);
	s->context = (struct test_context){
		.prober = &s->prober,
		.catalogue = &judge->catalogue,
		.policy = { .baseline = &judge->no_baseline, .required = &judge->none_required },
		.scenarios = SCENARIO_CACHE_EMPTY,
	};
	return 0;
}

static void close_subject(struct judge_subject *s)
{
	if (!s->context.prober)
		return;
	subject_free(&s->subject);
	prober_free(&s->prober);
	scenario_cache_free(&s->context.scenarios);
}

/* The cache of scenarios needs their names for as long as it lasts. */
static void list_stored_fixtures(struct judge *judge)
{
	struct words manifests = { 0 };

	words_add_paths(&manifests, &judge->arena, judge->fixtures, "*/*/manifest");
	array_for_each(path, &manifests.all) {
		const char *below = *path + strlen(judge->fixtures) + 1;
		const char *name =
			format(&judge->arena, "%.*s", directory_length(below) - 1, below);

		append(&judge->stored, recorded_fixture(judge->fixtures, name, &judge->arena));
	}
	array_free(&manifests.all);
}

int judge_open(struct judge *judge, const char *subject, const char *against, unsigned int seconds,
	       struct pp_error *error)
{
	const char *share = find_own_share(&judge->arena);

	if (!share)
		return fail(error, "cannot find the catalogue of defects; run make");
	judge->seconds = seconds;
	judge->fixtures = format(&judge->arena, "%s/fixtures", share);
	if (catalogue_read(&judge->catalogue, format(&judge->arena, "%s/defects", share), error) <
	    0)
		return -1;
	if (programs_open(&judge->programs, judge->fixtures, &judge->arena, error) < 0)
		return -1;
	if (programs_describe(&judge->programs,
			      format(&judge->arena, "%s/tests/source/code", share), &judge->arena,
			      error) < 0)
		return -1;
	list_stored_fixtures(judge);
	judge->scratch = make_scratch_folder(&judge->arena, error);
	if (!judge->scratch || open_subject(judge, &judge->judged, subject, error) < 0)
		return -1;
	return against ? open_subject(judge, &judge->against, against, error) : 0;
}

void judge_close(struct judge *judge)
{
	close_subject(&judge->judged);
	close_subject(&judge->against);
	if (judge->scratch)
		remove_tree(judge->scratch);
	array_free(&judge->stored);
	programs_close(&judge->programs);
	catalogue_free(&judge->catalogue);
	arena_free(&judge->arena);
}

static struct test_result run_on(struct judge_subject *s, struct test_run run)
{
	test_run(&s->context, &run);
	remove_tree(run.scratch);
	return run.result;
}

static void judge_case(struct judge *judge, const struct test_case *c, struct test_run run,
		       struct arena *arena, struct test_result *result)
{
	struct test test = {
		.name = TEST_NAME,
		.c = c,
		.fixture = { .kind = FIXTURE_GENERATED, .name = c->fixtures.all.at[0] },
	};
	struct test_result other;

	array_for_each(stored, &judge->stored)
		if (same_string(stored->name, test.fixture.name))
			test.fixture = *stored;
	if (c->machine)
		test.fixture.machine = format(arena, "%s/%s", judge->fixtures, c->machine);
	run.test = &test;
	*result = run_on(&judge->judged, run);
	/* Only the oracle knows when the command's options leave nothing to expect. */
	if (result->verdict == VERDICT_BROKEN && result->score && !result->marks.items.count) {
		result->verdict = VERDICT_SKIP;
		result->fails = false;
	}
	if (!result->fails || result->verdict == VERDICT_BROKEN || !judge->against.context.prober)
		return;
	other = run_on(&judge->against, run);
	result->fails = other.verdict != VERDICT_SKIP && other.verdict != VERDICT_BROKEN &&
			marks_compare(&other.marks, &result->marks).worse;
	test_result_free(&other);
}

void judge_sketch(struct judge *judge, const struct sketch *sketch, size_t slot,
		  unsigned int seconds, struct test_result *result)
{
	struct arena arena = { 0 };
	const char *folder = format(&arena, "%s/slot-%zu", judge->scratch, slot);
	const struct test_run run = { .scratch = format(&arena, "%s/run", folder),
				      .seconds = seconds };
	const char *path = format(&arena, "%s/scenario.case", folder);
	struct test_case c = { 0 };
	struct text text = { 0 };
	struct pp_error error;

	/* It is there after the first time. Any other failure shows when the case is written. */
	(void)mkdir(folder, 0700);
	if (!compose_case(sketch, &text)) {
		*result = (struct test_result){ .verdict = VERDICT_SKIP };
	} else if (file_write(path, &text, &error) < 0 ||
		   case_read(&c, TEST_NAME, path, &arena, &error) < 0) {
		*result = (struct test_result){ .verdict = VERDICT_BROKEN, .fails = true };
		result->reason = must(arena_strdup(&result->arena, error.message));
	} else {
		judge_case(judge, &c, run, &arena, result);
	}
	case_free(&c);
	text_free(&text);
	arena_free(&arena);
}
