// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/reproduce/choose.h"

#include "harness/adapter/columns.h"
#include "harness/reproduce/pack.h"

enum { MOST_DIFFERENCES_TRIED = 40 };

static void read_columns(struct facts *facts, const struct words *arguments, char *output)
{
	columns_read(facts, arguments, output);
}

/* The one that gives facts of the kind that the case expects, if there is such an adapter. */
static const struct adapter *adapter_of(const struct test_case *c, const struct words *arguments)
{
	static const struct adapter by_columns = { .name = "columns", .read = read_columns };

	if (c->oracle == TRUTH_TABLE)
		return &by_columns;
	return c->adapter ? c->adapter : adapter_for(arguments);
}

static int stage_run(struct choice *c, const struct invocation *run, enum last_command last,
		     struct pp_error *error)
{
	const struct judgement *j = c->evidence->judgement;
	struct replay *replay = &c->replay;

	replay->kind.arguments = run == c->evidence->first ? &j->arguments : &j->second_arguments;
	replay->kind.adapter = adapter_of(run->test->c, replay->kind.arguments);
	if (pack_run(replay, run, last, error) < 0)
		return -1;
	replay_run(replay);
	return 0;
}

static void forget_review(struct review *review)
{
	outcome_free(&review->outcome);
	judgement_free(&review->judgement);
	*review = (struct review){ 0 };
}

/* Judges what one side printed on the stage, as the test judged what its own run printed. */
static int review_output(struct choice *c, enum side side, struct pp_error *error)
{
	const struct judgement *first = c->evidence->judgement;
	struct judgement *j = &c->review.judgement;
	struct replay *replay = &c->replay;

	forget_review(&c->review);
	*j = (struct judgement){
		.test = first->test,
		.scenario = first->scenario,
		.recording = first->recording,
		.output =
			format(&replay->arena, "%s", text_string(&replay->runs[side].process.out)),
		.second_output = first->second_output,
		.copy = first->copy,
		.error = error,
	};
	array_for_each(word, &first->arguments.all)
		append(&j->arguments.all, *word);
	array_for_each(word, &first->second_arguments.all)
		append(&j->second_arguments.all, *word);
	if (oracle_consult(j) < 0)
		return -1;
	compare_facts(&j->expected, &j->seen, &c->review.outcome);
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
	struct replay *replay = &c->replay;
	const struct run_fault *fault = run->fault;

	/* On the stage the subject reads its own copy. It may refuse a command of perfproof's. */
	if (fault && run->run->is_read_by_perfproof && !run->failed_to_rewrite) {
		fault = replay->runs[SIDE_BAD].fault;
		fault = fault && is_grave(fault) ? fault : NULL;
	}
	/* To print nothing is to leave out each item, and one of those says more. */
	if (!fault || (fault->how == DEVIATION_SILENT && !run->failed_to_rewrite &&
		       c->evidence->outcome->differences.count))
		return false;
	c->defect = find_defect(c, fault, NULL);
	if (c->wanted && c->defect != c->wanted)
		return false;
	replay->finding.fault = fault;
	c->can_shrink = !replay->runs[SIDE_GOOD].fault && fault->how != DEVIATION_HANG &&
			fault->how != DEVIATION_FLOOD;
	c->text = (struct difference_text){
		.where = "the run",
		.expected = "an ordinary end",
		.got = format(&replay->arena, "it %s%s", fault->text,
			      process_last_words(&replay->runs[SIDE_BAD].process, &replay->arena)),
	};
	return true;
}

/* Lists the differences that may be shown: those that are new, and then the known ones. */
static void list_candidates(const struct choice *c, const struct outcome *all,
			    struct outcome *candidates)
{
	for (int is_known = 0; is_known <= 1; is_known++) {
		size_t most = candidates->differences.count + MOST_DIFFERENCES_TRIED;

		if (!is_known && (c->wanted || !c->evidence->explanation->first_new))
			continue;
		array_for_each(d, &all->differences) {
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

/* An item whose key is wrong is missing, and the one that should not be there shows why. */
static void mention_extra_item(struct choice *c, const struct difference *missing)
{
	struct arena *arena = &c->replay.arena;

	array_for_each(d, &c->evidence->outcome->differences) {
		if (d->how != DEVIATION_EXTRA || d->fact ||
		    !same_string(d->seen_item->kind, missing->expected_item->kind))
			continue;
		c->text.got = format(arena, "nothing like it, but: %s",
				     difference_describe(d, arena).got);
		return;
	}
}

static void take(struct choice *c, const struct difference *judged, const struct difference *shown)
{
	struct replay *replay = &c->replay;

	replay->finding.difference = must(arena_copy(&replay->arena, shown, sizeof(*shown)));
	c->defect = find_defect(c, NULL, judged);
	c->text = difference_describe(shown, &replay->arena);
	if (shown->how == DEVIATION_MISSING && !shown->fact)
		mention_extra_item(c, shown);
}

/* The best finding is the test's own: its expected item, which the good subject is seen to give. */
static bool choose_by_truth(struct choice *c, const struct outcome *candidates)
{
	struct replay *replay = &c->replay;

	array_for_each(d, &candidates->differences) {
		if (finding_make(&replay->finding, d, &replay->kind, replay_outputs(replay),
				 &replay->arena)) {
			take(c, d, d);
			return true;
		}
	}
	return false;
}

/*
 * Whether its output is small and the test judges it alone. A wrong output itself is then a safer
 * thing to look for than some place where the two subjects differ, which they may rightly do.
 */
static bool suits_lone_finding(const struct test *test)
{
	return test->fixture.kind == FIXTURE_GENERATED && test->c->oracle != TRUTH_COPY &&
	       test->c->oracle != PARITY_SECOND;
}

/* Else the same fact as the two subjects print it. A parity test does not say which run is wrong.
 */
static bool choose_by_comparing(struct choice *c, const struct outcome *candidates)
{
	struct replay *replay = &c->replay;

	comparison_free(&c->comparison);
	comparison_make(&c->comparison, &replay->kind, replay_outputs(replay),
			replay->finding.frames.files);
	array_for_each(d, &candidates->differences) {
		const struct difference *like = comparison_find(&c->comparison, d, true);

		like = like ? like : comparison_find(&c->comparison, d, false);
		if (!like)
			continue;
		replay->finding.frames.checks_places = false;
		replay->finding.is_loose = !finding_make(&replay->finding, like, &replay->kind,
							 replay_outputs(replay), &replay->arena);
		take(c, d, like);
		return true;
	}
	return false;
}

/* A wrong answer can be pointed at, which one that is missing cannot. */
static const struct difference *most_visible(const struct outcome *candidates)
{
	array_for_each(d, &candidates->differences)
		if (d->how == DEVIATION_WRONG || d->how == DEVIATION_EXTRA)
			return d;
	return candidates->differences.at;
}

/* Without a subject that is right, by the bad output alone. 0 if that shows no difference. */
static int choose_alone(struct choice *c, const struct outcome *judged, struct pp_error *error)
{
	bool has_other_reader = c->evidence->first->run->is_read_by_perfproof;
	struct finding *finding = &c->replay.finding;
	struct outcome candidates = { 0 };
	bool is_found;

	if (has_other_reader && c->replay.runs[SIDE_BAD].fault)
		return 0;
	if (review_output(c, SIDE_BAD, error) < 0)
		return -1;
	list_candidates(c, &c->review.outcome, &candidates);
	is_found = candidates.differences.count;
	/* The subject's own reading may have defects that are not the one that the test found. */
	if (is_found && has_other_reader)
		is_found = find_defect(c, NULL, most_visible(&candidates)) ==
			   find_defect(c, NULL, judged->differences.at);
	if (is_found) {
		take(c, most_visible(&candidates), most_visible(&candidates));
		finding->is_lone = true;
		finding->expected = &c->review.judgement.expected.facts;
		finding->seen = &c->review.judgement.seen;
	}
	outcome_free(&candidates);
	return is_found;
}

/* Whether the good subject ran on the stage, and the test finds nothing wrong with it; or -1. */
static int has_witness(struct choice *c, struct pp_error *error)
{
	const struct test_case *test_case = c->evidence->first->test->c;

	if (c->replay.runs[SIDE_GOOD].fault)
		return false;
	/* These are not judged by what is printed, or by one run. */
	if (test_case->oracle == TRUTH_COPY || test_case->oracle == PARITY_SECOND)
		return true;
	return review_output(c, SIDE_GOOD, error) < 0 ? -1 : !c->review.outcome.differences.count;
}

/* 1 if a difference is chosen that the good subject does not have, 0 if not, or -1. */
static int choose_with_witness(struct choice *c, const struct outcome *candidates,
			       struct pp_error *error)
{
	const struct test_evidence *e = c->evidence;
	int is_witness;

	c->can_shrink = choose_by_truth(c, candidates);
	if (!c->can_shrink && e->second->command_line) {
		if (stage_run(c, e->second, LAST_IS_READING, error) < 0)
			return -1;
		c->can_shrink = choose_by_comparing(c, candidates);
		if (!c->can_shrink && stage_run(c, e->first, LAST_IS_READING, error) < 0)
			return -1;
	}
	if (c->can_shrink)
		return 1;
	if (suits_lone_finding(e->first->test))
		return 0;
	is_witness = has_witness(c, error);
	if (is_witness <= 0)
		return is_witness;
	c->can_shrink = choose_by_comparing(c, candidates);
	if (!c->can_shrink && e->first->run->is_read_by_perfproof)
		return 0;
	if (!c->can_shrink)
		take(c, candidates->differences.at, candidates->differences.at);
	return 1;
}

static int choose_difference(struct choice *c, const struct outcome *candidates,
			     struct pp_error *error)
{
	const struct invocation *run = c->evidence->first;
	int result;

	c->replay.finding.frames = c->evidence->judgement->expected.frames;
	c->replay.finding.needs_whole_stack = true;
	result = choose_with_witness(c, candidates, error);
	if (!result)
		result = choose_alone(c, candidates, error);
	if (result)
		return result;
	if (!run->run->is_read_by_perfproof)
		return fail(error, "%s does not fail once its files are moved", run->test->name);
	/* The subject reads back what it wrote wrongly, so only the bytes show it. */
	if (stage_run(c, run, LAST_IS_REWRITING, error) < 0)
		return -1;
	take(c, most_visible(candidates), most_visible(candidates));
	c->replay.finding.is_lone = c->replay.runs[SIDE_GOOD].fault != NULL;
	return 1;
}

int choice_make(struct choice *c, struct pp_error *error)
{
	const struct test_evidence *e = c->evidence;
	const struct invocation *run = e->second->fault && !e->first->fault ? e->second : e->first;
	struct outcome candidates = { 0 };
	int result = 0;

	if (stage_run(c, run, run->failed_to_rewrite ? LAST_IS_REWRITING : LAST_IS_READING, error) <
	    0)
		return -1;
	if (choose_fault(c, run))
		return 1;
	if (!e->first->failed_to_rewrite)
		list_candidates(c, e->outcome, &candidates);
	if (candidates.differences.count && run != e->first)
		result = stage_run(c, e->first, LAST_IS_READING, error);
	if (candidates.differences.count && !result)
		result = choose_difference(c, &candidates, error);
	outcome_free(&candidates);
	return result;
}

void choice_free(struct choice *c)
{
	comparison_free(&c->comparison);
	forget_review(&c->review);
	replay_free(&c->replay);
}
