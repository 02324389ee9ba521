// SPDX-License-Identifier: LGPL-2.1-or-later
/*
 * "truth stacks PHASE...": each sample's stack is one of the chains that the source allows.
 * "truth steps FUNCTION...": it is the one that single-stepping saw.
 *
 * The case's words are patterns for the samples that are judged, and these:
 *   by-tables    only as far as the unwind tables lead; see scenario/tables.h
 *   names        a step's first frame must have the function's name too
 *   reasons      a step's stack must say truly why it ends
 *   never-wrong  it may be short or empty, but its sample must be there
 *   nearly-all   one in 200 may be short
 */
#include "harness/expect/shown.h"
#include "harness/scenario/truth.h"

enum { PERF_MAX_STACK = 127, ONE_SHORT_IN = 200, MICROSECOND = 1000 };

static const char options[] = "by-tables names reasons never-wrong nearly-all";

static bool is_chosen(const struct judgement *j, const struct true_sample *sample)
{
	const struct words *words = &j->test->c->details;
	bool chooses = false;

	array_for_each(word, &words->all)
		chooses |= word_index(options, " ", *word) < 0;
	return sample->is_in_truth && (!chooses || words_match(words, sample->scope));
}

/* A sample that is not judged is still expected, so that only one that never happened is extra. */
static struct fact_item *add_sample(struct judgement *j, const struct true_sample *sample)
{
	struct fact_item *item;

	if (!selection_keeps(&j->test->c->selection, sample))
		return NULL;
	item = facts_add(&j->expected.facts, KIND_SAMPLE);
	item->key = sample_key(arena_of(j), sample->time);
	item->rank = (size_t)(sample->time / MICROSECOND);
	item->unjudged = !is_chosen(j, sample);
	add_fact(j, item, time_fact("time", sample->time))->resolution = MICROSECOND;
	add_fact(j, item, decimal_fact("tid", (u64)(s64)sample->tid));
	return item->unjudged ? NULL : item;
}

static struct expected_stack *add_stack(struct judgement *j, struct fact_item *item)
{
	struct expected_stack *stack = must(arena_alloc(arena_of(j), sizeof(*stack)));

	stack->enough = stack->judged = SIZE_MAX;
	stack->needs_offsets = script_adapter.shows(&j->arguments, KIND_SAMPLE, "offset");
	item->stack = stack;
	return stack;
}

static int finish(struct judgement *j)
{
	j->expected.frames.checks_places = true;
	append(&j->expected.exhaustive.all, KIND_SAMPLE);
	return read_and_keep_shown(j, &script_adapter);
}

/* "main+0x20"; or "libc.so.6@743", for which a subject may know a name that the origin did not. */
static const struct frame_rule *leaf_rule(struct judgement *j, const struct true_sample *sample)
{
	struct frame_rule *rule = must(arena_alloc(arena_of(j), sizeof(*rule)));
	char *text = must(arena_strdup(arena_of(j), sample->leaf));
	char *plus = strrchr(text, '+'), *at = strrchr(text, '@');

	if (plus && parse_u64(plus + 1, 16, &rule->frame.offset)) {
		*plus = '\0';
		rule->frame.symbol = text;
		rule->frame.has_offset = true;
		rule->known = FRAME_SYMBOL | FRAME_OFFSET;
	} else if (at && parse_u64(at + 1, 16, &rule->frame.address)) {
		*at = '\0';
		rule->frame.file = text;
		rule->known = FRAME_PLACE_IN_PAGE | FRAME_FILE;
	} else {
		rule->frame.symbol = text;
		rule->known = FRAME_SYMBOL;
	}
	if (sample->pc && sample->file) {
		rule->frame.address = sample->pc;
		rule->frame.file = sample->file;
		rule->known |= FRAME_ADDRESS | FRAME_FILE;
	}
	return rule;
}

static const struct frame_rule *kernel_rules(struct judgement *j, const struct true_sample *sample)
{
	struct frame_rule *rules =
		must(arena_array(arena_of(j), sample->nr_kernel_frames + 1, sizeof(*rules)));

	for (size_t i = 0; sample->kernel_frames && i < sample->nr_kernel_frames; i++)
		rules[i] = (struct frame_rule){ .frame = { .address = sample->kernel_frames[i] },
						.known = FRAME_ADDRESS };
	return rules;
}

/* In the order of the truth. False if the phase has no chain. */
static bool add_chains(struct judgement *j, const char *phase, struct expected_stack *stack)
{
	const struct scenario *scenario = j->scenario;
	const struct stack_rule *later = NULL;

	for (size_t i = scenario->chains.count; i--;) {
		const struct true_chain *chain = &scenario->chains.at[i];
		size_t count = chain->frames.count;
		struct frame_rule *frames;

		if (!same_string(chain->phase, phase))
			continue;
		frames = must(arena_copy(arena_of(j), chain->frames.at, count * sizeof(*frames)));
		for (size_t k = 0; k < count; k++)
			frames[k].may_be_return_address = scenario->callers_are_recorded;
		stack->rule =
			(struct stack_rule){ .frames = frames, .count = count, .or_else = later };
		later = must(arena_copy(arena_of(j), &stack->rule, sizeof(stack->rule)));
	}
	return later;
}

int expect_stacks(struct judgement *j)
{
	j->noun = "samples";
	j->digest = hash_mix(j->digest, j->scenario->truth_digest);
	array_for_each(sample, &j->scenario->samples) {
		struct fact_item *item = add_sample(j, sample);
		struct expected_stack *stack = item && sample->leaf ? add_stack(j, item) : NULL;

		if (!item)
			continue;
		if (!stack || !add_chains(j, sample->scope, stack))
			return fail(j->error, "%s: the phase %s has no chain",
				    fixture_file(j, "truth"), sample->scope);
		item->where = format(arena_of(j), "tid %d at %s", sample->tid, item->key);
		stack->leading = kernel_rules(j, sample);
		stack->nr_leading = (size_t)sample->nr_kernel_frames;
		stack->leaf = leaf_rule(j, sample);
		if (sample->cut)
			stack->enough = (size_t)sample->cut;
		/* A chain has no addresses to follow the tables by, so only their first step is
		 * sure. */
		if (has_detail(j, "by-tables") && sample->all_traits & TRAIT_UNTABLED)
			stack->judged = 1;
	}
	return finish(j);
}

static struct frame_rule *step_rules(struct judgement *j, const struct true_sample *step)
{
	struct frame_rule *rules = must(arena_array(arena_of(j), step->nr_frames, sizeof(*rules)));

	for (size_t i = 0; i < step->nr_frames; i++) {
		const struct true_frame *frame = &step->frames[i];
		bool is_return_address = frame->kind == FRAME_CALLER ||
					 frame->kind == FRAME_TRAMPOLINE;

		rules[i] = (struct frame_rule){
			.frame = { .address = frame->address - is_return_address,
				   .file = frame->file },
			.known = FRAME_ADDRESS | FRAME_FILE,
			.may_be_return_address = frame->kind == FRAME_TRAMPOLINE,
		};
	}
	if (has_detail(j, "names")) {
		rules->frame.symbol = same_string(step->scope, "?") ? NULL : step->scope;
		rules->known |= FRAME_SYMBOL;
	}
	return rules;
}

static void add_step(struct judgement *j, const struct true_sample *step, size_t number)
{
	struct fact_item *item = add_sample(j, step);
	struct expected_stack *stack;

	if (!item)
		return;
	item->where = format(arena_of(j), "step %zu in %s", number, step->scope);
	stack = add_stack(j, item);
	stack->rule =
		(struct stack_rule){ .frames = step_rules(j, step), .count = step->nr_frames };
	stack->enough = step->cut ? (size_t)MIN(step->cut, PERF_MAX_STACK) : PERF_MAX_STACK;
	if (has_detail(j, "never-wrong"))
		stack->enough = 0;
	if (has_detail(j, "by-tables"))
		stack->judged = step->tabled;
}

/* Which reasons are true depends on where the subject's stack ends. */
static void add_reasons(struct judgement *j, struct fact_item *item, const struct fact_item *seen)
{
	const struct true_sample *step = scenario_sample_at(j->scenario, item->facts->number);
	struct facts *facts = &j->expected.facts;

	add_fact(j, item, text_fact("end", "no unwind information"));
	if (seen->nr_frames == step->nr_frames)
		item_allow(facts, item, text_fact("end", "complete"));
	if (seen->nr_frames == PERF_MAX_STACK)
		item_allow(facts, item, text_fact("end", "depth limit"));
	if (step->cut)
		item_allow(facts, item, text_fact("end", "dump exhausted"));
}

static void expect_reasons(struct judgement *j)
{
	struct hash by_time = { 0 };

	array_for_each(seen, &j->seen.items) {
		const struct fact *time = item_fact(*seen, "time", 0);

		if (time && (*seen)->nr_frames)
			(void)must(hash_set(&by_time, time->number / MICROSECOND, *seen));
	}
	array_for_each(item, &j->expected.facts.items) {
		const struct fact *time = item_fact(*item, "time", 0);
		const struct fact_item *seen =
			time ? hash_get(&by_time, time->number / MICROSECOND) : NULL;

		if (seen && (*item)->stack)
			add_reasons(j, *item, seen);
	}
	hash_free(&by_time);
}

int expect_steps(struct judgement *j)
{
	j->noun = "steps";
	/* Baselines of a laxer rule, which excused a missing sample, compare only by verdict. */
	if (has_detail(j, "never-wrong"))
		j->digest = hash_mix(j->digest, 1);
	if (truth_digest_lines(fixture_file(j, "truth"), &j->digest, j->error) < 0)
		return -1;
	array_for_each(step, &j->scenario->samples)
		if (step->frames)
			add_step(j, step, (size_t)(step - j->scenario->samples.at) + 1);
	if (has_detail(j, "nearly-all"))
		j->expected.one_short_in = ONE_SHORT_IN;
	if (finish(j) < 0)
		return -1;
	if (has_detail(j, "reasons"))
		expect_reasons(j);
	return 0;
}
