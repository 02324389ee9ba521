// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/reproduce/choose.h"

#include <unistd.h>

#include "harness/reduce/stage.h"
#include "harness/run/binaries.h"

enum { MOST_DIFFERENCES_TRIED = 40 };

/* The word for the trial that stands for a word of the test's command. */
static const char *staged_word(struct trial *t, const struct invocation *run, const char *word)
{
	const char *machine = binaries_machine(run);

	if (same_string(word, run->recording))
		return IN_STAGE STAGE_RECORDING;
	if (same_string(word, invocation_copy_path(run)))
		return IN_STAGE STAGE_COPY;
	if (machine && starts_with(word, machine) && word[strlen(machine)] == '/')
		return format(&t->arena, IN_STAGE "%s", word + strlen(machine) + 1);
	if (starts_with(word, run->scratch))
		return IN_STAGE STAGE_SYMFS;
	return word;
}

static int stage_machine(struct trial *t, const char *machine, struct pp_error *error)
{
	static const char *const names[] = { STAGE_SYMFS, STAGE_KALLSYMS, STAGE_HOME };

	for (size_t i = 0; machine && i < ARRAY_SIZE(names); i++) {
		const char *path = format(&t->arena, "%s/%s", machine, names[i]);

		if (access(path, F_OK) == 0 && stage_add(t, path, names[i], error) < 0)
			return -1;
	}
	return 0;
}

static int stage_run(struct choice *c, const struct invocation *run, struct pp_error *error)
{
	const struct test_case *test_case = run->test->c;
	const struct judgement *j = c->evidence->judgement;
	struct trial *t = &c->trial;

	remove_tree(t->stage);
	t->arguments.all.count = t->environment.all.count = 0;
	array_for_each(word, &run->reading.arguments.all)
		append(&t->arguments.all, staged_word(t, run, *word));
	array_for_each(change, &test_case->environment.all)
		append(&t->environment.all, *change);
	t->kind.arguments = run == c->evidence->first ? &j->arguments : &j->second_arguments;
	t->kind.adapter = test_case->adapter ? test_case->adapter : adapter_for(t->kind.arguments);
	t->rules = (struct run_rules){
		.statuses = test_case->statuses,
		.messages = &test_case->messages,
		.may_be_silent = test_case->oracle == TRUTH_COPY,
	};
	if (stage_make(t, error) < 0 || stage_add(t, run->recording, STAGE_RECORDING, error) < 0 ||
	    stage_machine(t, binaries_machine(run), error) < 0)
		return -1;
	t->input = run->reading.input ? IN_STAGE STAGE_RECORDING : NULL;
	if (run->reading.input && !same_string(run->reading.input, run->recording)) {
		t->input = IN_STAGE "input";
		if (stage_add(t, run->reading.input, "input", error) < 0)
			return -1;
	}
	trial_run(t);
	return 0;
}

/* The entry for a fault of the run, or for one difference; NULL if there is none. */
static const struct defect *find_defect(const struct choice *c, const struct run_fault *fault,
					const struct difference *difference)
{
	const struct identity *subject = &c->evidence->first->subject->identity;
	struct outcome alone = { 0 };
	struct explanation explanation;
	const struct defect *defect;

	if (difference)
		append(&alone.differences, *difference);
	explain(&explanation, c->catalogue, subject, c->evidence->setting, fault, &alone);
	defect = explanation.defects.count ? explanation.defects.at[0] : NULL;
	array_free(&explanation.defects);
	outcome_free(&alone);
	return defect;
}

static bool choose_fault(struct choice *c, const struct invocation *run)
{
	struct trial *t = &c->trial;
	const struct run_fault *fault = run->fault;

	/* To print nothing is to leave out each item, and one of those says more. */
	if (!fault || (fault->how == DEVIATION_SILENT && c->evidence->outcome->differences.count))
		return false;
	c->defect = find_defect(c, fault, NULL);
	if (c->wanted && c->defect != c->wanted)
		return false;
	t->finding.fault = fault;
	c->can_shrink = !t->runs[SIDE_GOOD].fault && fault->how != DEVIATION_HANG &&
			fault->how != DEVIATION_FLOOD;
	c->text = (struct difference_text){
		.where = "the run",
		.expected = "an ordinary end",
		.got = format(&t->arena, "it %s%s", fault->text,
			      process_last_words(&t->runs[SIDE_BAD].process, &t->arena)),
	};
	return true;
}

/* Lists the differences that may be shown: those that are new, and then the known ones. */
static void list_candidates(const struct choice *c, struct outcome *candidates)
{
	for (int is_known = 0; is_known <= 1; is_known++) {
		size_t most = candidates->differences.count + MOST_DIFFERENCES_TRIED;

		if (!is_known && (c->wanted || !c->evidence->explanation->first_new))
			continue;
		array_for_each(d, &c->evidence->outcome->differences) {
			const struct defect *defect = find_defect(c, NULL, d);

			if (c->wanted ? defect == c->wanted : !!defect == is_known)
				append(&candidates->differences, *d);
			if (candidates->differences.count == most)
				break;
		}
		if (candidates->differences.count)
			return;
	}
}

static void take(struct choice *c, const struct difference *judged, const struct difference *shown)
{
	struct trial *t = &c->trial;

	t->finding.difference = must(arena_copy(&t->arena, shown, sizeof(*shown)));
	c->defect = find_defect(c, NULL, judged);
	c->text = difference_describe(shown, &t->arena);
}

/* The best finding is the test's own: its expected item, which the good subject is seen to give. */
static bool choose_by_truth(struct choice *c, const struct outcome *candidates)
{
	struct trial *t = &c->trial;

	array_for_each(d, &candidates->differences) {
		if (finding_make(&t->finding, d, &t->kind, trial_outputs(t), &t->arena)) {
			take(c, d, d);
			return true;
		}
	}
	return false;
}

/* Else the same fact as the two subjects print it. A parity test does not say which run is wrong.
 */
static bool choose_by_comparing(struct choice *c, const struct outcome *candidates)
{
	struct trial *t = &c->trial;

	comparison_free(&c->comparison);
	comparison_make(&c->comparison, &t->kind, trial_outputs(t), t->finding.frames.files);
	array_for_each(d, &candidates->differences) {
		const struct difference *like = comparison_find(&c->comparison, d, true);

		like = like ? like : comparison_find(&c->comparison, d, false);
		if (!like)
			continue;
		t->finding.frames.checks_places = false;
		t->finding.is_loose =
			!finding_make(&t->finding, like, &t->kind, trial_outputs(t), &t->arena);
		take(c, d, like);
		return true;
	}
	return false;
}

static int choose_difference(struct choice *c, const struct outcome *candidates,
			     struct pp_error *error)
{
	const struct test_evidence *e = c->evidence;
	bool has_second = e->second->command_line;

	c->trial.finding.frames = e->judgement->expected.frames;
	c->can_shrink = choose_by_truth(c, candidates);
	if (!c->can_shrink && has_second) {
		if (stage_run(c, e->second, error) < 0)
			return -1;
		c->can_shrink = choose_by_comparing(c, candidates);
		if (!c->can_shrink && stage_run(c, e->first, error) < 0)
			return -1;
	}
	c->can_shrink = c->can_shrink || choose_by_comparing(c, candidates);
	if (!c->can_shrink)
		take(c, candidates->differences.at, candidates->differences.at);
	return 1;
}

int choice_make(struct choice *c, struct pp_error *error)
{
	const struct test_evidence *e = c->evidence;
	const struct invocation *run = e->second->fault && !e->first->fault ? e->second : e->first;
	struct outcome candidates = { 0 };
	int result = 0;

	if (stage_run(c, run, error) < 0)
		return -1;
	if (choose_fault(c, run))
		return 1;
	list_candidates(c, &candidates);
	if (candidates.differences.count && run != e->first)
		result = stage_run(c, e->first, error);
	if (candidates.differences.count && !result)
		result = choose_difference(c, &candidates, error);
	outcome_free(&candidates);
	return result;
}

void choice_free(struct choice *c)
{
	comparison_free(&c->comparison);
	trial_free(&c->trial);
}
