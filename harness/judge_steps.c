// SPDX-License-Identifier: LGPL-2.1-or-later
/*
 * Truth: each sample's stack is the one that single-stepping saw. The case's words are patterns
 * for the functions whose samples count, and these:
 *   names       the first frame must have the function's name too
 *   reasons     the stack must say truly why it ends
 *   never-wrong a stack may be short or empty, but its sample must be there
 *   nearly-all  up to one stack in 200 may be short
 */
#include "harness/oracle.h"
#include "harness/samples.h"

enum { PERF_MAX_STACK = 127, SHORT_SHARE = 200 };

struct true_frame {
	u64 address, offset; /* perf 6.1 prints the offset in the file */
	enum { EXACT, LESS_ONE, EITHER } printed;
};

struct true_stack {
	ARRAY(struct true_frame) frames; /* the outermost first */
};

struct walk {
	const struct hearing *h;
	struct arena *arena;
	struct printed_samples printed;
	struct hash threads;
	struct true_stack *stack;
	const char *function;
	u64 number;
	bool names, reasons, never_wrong, nearly_all, chooses;
};

static bool frame_fits(const struct true_frame *want, u64 got)
{
	for (u64 less = want->printed == LESS_ONE; less <= (want->printed != EXACT); less++)
		if (got == want->address - less || got == want->offset - less)
			return true;
	return false;
}

static const char *describe(const struct walk *w, const struct printed_sample *got)
{
	struct text line = { 0 };

	for (size_t i = 0; got && i < got->nr_frames; i++)
		text_printf(&line, "%s%" PRIx64, i ? " " : "", got->frames[i].address);
	for (size_t i = w->stack->frames.count; !got && i--;)
		text_printf(&line, "%" PRIx64 "%s",
			    w->stack->frames.at[i].address -
				    (w->stack->frames.at[i].printed == LESS_ONE),
			    i ? " " : "");
	return keep_text(w->arena, &line);
}

static bool is_true_reason(const struct printed_sample *got, size_t whole, bool is_cut)
{
	if (!got->reason)
		return false;
	if (same_string(got->reason, "complete"))
		return got->nr_frames == whole;
	if (same_string(got->reason, "depth limit"))
		return got->nr_frames == PERF_MAX_STACK;
	return same_string(got->reason, "dump exhausted") ?
		       is_cut :
		       same_string(got->reason, "no unwind information");
}

static void judge_sample(struct walk *w, const struct printed_sample *got, u64 cut)
{
	size_t whole = w->stack->frames.count, count = got ? got->nr_frames : 0, same = 0;
	struct mark mark = { WRONG };
	struct difference d;

	while (same < MIN(count, whole) &&
	       frame_fits(&w->stack->frames.at[whole - 1 - same], got->frames[same].address))
		same++;
	if (same == count)
		mark = count >= MIN(cut ? cut : whole, PERF_MAX_STACK) || (got && w->never_wrong) ?
			       (struct mark){ RIGHT } :
			       (struct mark){ count ? SHORT : MISSING, (unsigned int)count };
	d = (struct difference){ format(w->arena, "step %" PRIu64 " in %s, frame %zu", w->number,
					w->function, same) };
	if (count && mark.verdict != WRONG && w->names &&
	    !same_string(got->frames->symbol ? got->frames->symbol : "?", w->function))
		outcome_add(w->h->outcome, (struct mark){ WRONG },
			    (struct difference){ d.where, w->function,
						 frames_describe(got->frames, 1, w->arena) });
	else if (count && mark.verdict != WRONG && w->reasons && !is_true_reason(got, whole, cut))
		outcome_add(w->h->outcome, (struct mark){ WRONG },
			    (struct difference){ d.where, "a true reason for its end",
						 got->reason ? got->reason : "none" });
	else if (mark.verdict == RIGHT)
		outcome_add_right(w->h->outcome);
	else
		outcome_add(w->h->outcome, mark,
			    (struct difference){ d.where, describe(w, NULL),
						 count ? describe(w, got) :
						 got   ? "no frames" :
							 "no such sample" });
}

static bool take_frame(struct walk *w, const char *keyword, char *rest)
{
	int kind = word_index("at interrupted caller trampoline", " ", keyword);
	struct true_frame frame = { .printed = (unsigned int)MAX(kind - 1, 0) };
	const struct printed_sample *got;
	char time[32];
	u64 cut = 0;

	if (kind < 0 || !w->stack || !parse_u64(next_word(&rest), 16, &frame.address) ||
	    !parse_u64(next_word(&rest), 16, &frame.offset) ||
	    (*rest && !(starts_with(rest, "cut=") && parse_u64(rest + 4, 10, &cut))))
		return false;
	append(&w->stack->frames, frame);
	if (kind)
		return true;
	/* The steps are a microsecond apart, from 5 s on. */
	snprintf(time, sizeof(time), "%" PRIu64 ".%06" PRIu64, 5 + w->number / 1000000,
		 w->number % 1000000);
	got = samples_claim(&w->printed, time);
	w->number++;
	if (!w->chooses || words_match(&w->h->test->c->details, w->function))
		judge_sample(w, got, cut);
	w->stack->frames.count--;
	return true;
}

static bool take(void *context, const char *keyword, char *rest)
{
	struct walk *w = context;
	u64 number;

	if (same_string(keyword, "in")) {
		w->function = must(arena_strdup(w->arena, rest));
	} else if (same_string(keyword, "thread") && parse_u64(rest, 10, &number)) {
		if (!hash_get(&w->threads, number))
			(void)must(hash_add(&w->threads, number,
					    must(arena_alloc(w->arena, sizeof(*w->stack)))));
		w->stack = hash_get(&w->threads, number);
	} else if (same_string(keyword, "keep") && w->stack && parse_u64(rest, 10, &number) &&
		   number <= w->stack->frames.count) {
		w->stack->frames.count = (size_t)number;
	} else {
		return take_frame(w, keyword, rest);
	}
	return true;
}

int judge_steps(const struct hearing *h)
{
	const struct words *words = &h->test->c->details;
	struct marks *marks = &h->outcome->marks;
	struct walk w = { h,
			  &h->outcome->arena,
			  .function = "?",
			  .names = words_contain(words, "names"),
			  words_contain(words, "reasons"),
			  words_contain(words, "never-wrong"),
			  words_contain(words, "nearly-all") };
	int result;

	w.chooses = words->all.count > (size_t)w.names + w.reasons + w.never_wrong + w.nearly_all;
	/* Baselines of a laxer rule, which excused a missing sample, compare only by verdict. */
	if (w.never_wrong)
		marks->digest = hash_mix(marks->digest, 1);
	h->outcome->noun = "steps";
	samples_parse(&w.printed, h->output, w.arena);
	result = read_truth(h, take, &w);
	if (w.nearly_all && marks_count(marks, SHORT) * SHORT_SHARE <= marks->items.count)
		array_for_each(mark, &marks->items)
			if (mark->verdict == SHORT)
				*mark = (struct mark){ RIGHT };
	array_for_each(sample, &w.printed.all)
		if (*sample->time && !sample->claimed)
			outcome_add_extra(h->outcome, "a sample of no step", sample->heading);
	hash_for_each(slot, &w.threads)
		array_free(&((struct true_stack *)slot->value)->frames);
	hash_free(&w.threads);
	samples_free(&w.printed);
	return result;
}
