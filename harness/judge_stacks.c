// SPDX-License-Identifier: LGPL-2.1-or-later
/* Truth: each sample's stack is one of the chains that the program's source allows. */
#include "harness/oracle.h"
#include "harness/truth.h"

/* For a stack that is wrong from its start: a chain that begins with the true leaf. */
static const struct chain *chain_of_leaf(const struct truth *truth,
					 const struct true_sample *sample, struct arena *arena)
{
	char *name = must(arena_strndup(arena, sample->leaf, strcspn(sample->leaf, "+")));
	struct printed_frame leaf = { .symbol = name, .image = "" };

	if (strchr(name, '@') && !strchr(sample->leaf, '+'))
		leaf = (struct printed_frame){ .image = strsep(&name, "@") };
	return truth_match(truth, sample->phase, &leaf, 1).chain;
}

static const char *describe_chain(const struct true_sample *sample, const struct chain *chain,
				  struct arena *arena)
{
	struct text line = { 0 };

	text_puts(&line, sample->leaf);
	array_for_each(part, &chain->parts)
		if (part != chain->parts.at || part->most > 1)
			text_printf(&line, " %s", part->text);
	return keep_text(arena, &line);
}

static bool is_leaf(const struct true_sample *sample, const struct printed_frame *frame)
{
	struct printed_frame nameless = *frame;
	struct text named = { 0 }, unnamed = { 0 };
	bool same;

	/* A subject may know a name that the recording machine did not. */
	nameless.symbol = NULL;
	frame_print(&named, frame);
	frame_print(&unnamed, &nameless);
	if (!frame->has_offset)
		text_putc(&named, '+');
	same = same_string(text_string(&unnamed), sample->leaf) ||
	       (frame->has_offset ? same_string : starts_with)(sample->leaf, text_string(&named));
	text_free(&named);
	text_free(&unnamed);
	return same;
}

static bool lacks_offset(const struct printed_frame *frames, size_t count)
{
	for (size_t i = 0; i < count; i++)
		if (frames[i].symbol && !frames[i].has_offset)
			return true;
	return false;
}

static bool asks_for(const struct hearing *h, const char *field)
{
	return has_word(h->test->c->first.arguments, " ,+", field, " ,");
}

/* The truth need not list every sample, so only a copy of one that it lists is surely too many. */
static void find_copies(const struct hearing *h, const struct printed_sample *printed)
{
	for (const struct printed_sample *other = printed; (other = other->same_time);)
		if (!other->claimed && same_string(other->heading, printed->heading))
			outcome_add_extra(h->outcome, "a sample that is printed twice",
					  other->heading);
}

static void judge_sample(const struct hearing *h, const struct truth *truth,
			 const struct true_sample *sample, const struct printed_sample *printed)
{
	struct arena *arena = &h->outcome->arena;
	size_t skipped = printed ? MIN(sample->kernel_frames, printed->nr_frames) : 0;
	const struct printed_frame *frames = printed ? printed->frames + skipped : NULL;
	size_t count = printed ? printed->nr_frames - skipped : 0;
	struct stack_match match = truth_match(truth, sample->phase, frames, count);
	struct difference difference = { 0 };

	if (printed && asks_for(h, "tid") && !sample_is_of(printed, sample->tid)) {
		outcome_add(h->outcome, (struct mark){ WRONG },
			    (struct difference){ format(arena, "the sample at %s", sample->time),
						 format(arena, "tid %s", sample->tid),
						 printed->heading });
		return;
	}
	if (!count)
		match.verdict = MISSING;
	else if (!is_leaf(sample, frames) || (asks_for(h, "symoff") && lacks_offset(frames, count)))
		match = (struct stack_match){ WRONG, 0, match.chain };
	if (match.verdict == RIGHT ||
	    (match.verdict == SHORT && sample->cut && count >= sample->cut)) {
		outcome_add_right(h->outcome);
		return;
	}
	difference.where =
		format(arena, "tid %s at %s, frame %zu", sample->tid, sample->time, match.reach);
	if (!match.reach)
		match.chain = chain_of_leaf(truth, sample, arena);
	difference.expected = describe_chain(sample, match.chain, arena);
	difference.got = printed ? frames_describe(frames, count, arena) : "no such sample";
	outcome_add(h->outcome,
		    (struct mark){ match.verdict,
				   match.verdict == SHORT ? (unsigned int)count : 0 },
		    difference);
}

static int judge_samples(const struct hearing *h, const struct truth *truth, const char *path)
{
	const struct words *phases = &h->test->c->details;
	struct printed_samples printed;
	int result = 0;

	samples_parse(&printed, h->output, &h->outcome->arena);
	for (size_t i = 0; !result && i < truth->samples.count; i++) {
		const struct true_sample *sample = &truth->samples.at[i];
		const struct printed_sample *found = samples_claim(&printed, sample->time);

		if (phases->all.count && !words_contain(phases, sample->phase))
			continue;
		if (truth_match(truth, sample->phase, NULL, 0).chain)
			judge_sample(h, truth, sample, found);
		else
			result = fail(h->error, "%s: the phase %s has no chain", path,
				      sample->phase);
	}
	array_for_each(sample, &printed.all)
		if (sample->claimed && asks_for(h, "tid"))
			find_copies(h, sample);
	samples_free(&printed);
	return result;
}

int judge_stacks(const struct hearing *h)
{
	struct arena *arena = &h->outcome->arena;
	const char *path = fixture_file(h, "truth");
	struct truth truth;
	int result = truth_read(&truth, path, arena, h->error);

	h->outcome->noun = "samples";
	h->outcome->marks.digest = hash_mix(h->outcome->marks.digest, truth.digest);
	if (!result)
		result = judge_samples(h, &truth, path);
	truth_free(&truth);
	return result;
}
