// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/compare/frames.h"

#include <fnmatch.h>

#include "harness/facts/symbol_name.h"

enum { PAGE_MASK = 0xfff };

struct search {
	const struct frame_context *context;
	const struct expected_stack *expected;
	const struct stack_rule *rule;
	const struct fact_frame *frames;
	size_t count;
	struct stack_match best;
};

static bool is_same_address(const struct search *s, u64 a, u64 b)
{
	return a == b || (s->context->files && mapped_same_place(s->context->files, a, b));
}

static bool is_same_file(const char *expected, const char *seen)
{
	return same_string(expected, strchr(expected, '/') ? seen : last_component(seen));
}

static bool is_same_symbol(const char *a, const char *b)
{
	return a && b ? same_symbol_name(a, b) : a == b;
}

/* These three give NULL if the frame fits, or else the part of it that does not. */

static const char *misfit_of_frame(const struct search *s, const struct frame_rule *rule,
				   const struct fact_frame *seen)
{
	const struct fact_frame *is = &rule->frame;
	unsigned int known = rule->known;

	if (known & FRAME_ADDRESS && !is_same_address(s, is->address, seen->address) &&
	    !(rule->may_be_return_address && is_same_address(s, is->address + 1, seen->address)))
		return "address";
	if (known & FRAME_PLACE_IN_PAGE && (is->address ^ seen->address) & PAGE_MASK)
		return "address";
	if (known & FRAME_INLINED && is->inlined != seen->inlined)
		return "frame";
	if (known & FRAME_FILE && is->file && seen->file && !is_same_file(is->file, seen->file))
		return "file";
	if (known & FRAME_SYMBOL && !is_same_symbol(is->symbol, seen->symbol))
		return seen->symbol ? "symbol" : PART_NAMELESS;
	if (!(known & FRAME_OFFSET) || !is->has_offset)
		return NULL;
	if (seen->has_offset ? is->offset != seen->offset : s->expected->needs_offsets)
		return "offset";
	return NULL;
}

static const char *misfit_of_pattern(const struct search *s, const struct frame_rule *rule,
				     const struct fact_frame *seen)
{
	const struct frame_pattern *pattern = rule->pattern;

	if (pattern->files &&
	    !words_match(pattern->files, last_component(seen->file ? seen->file : "")))
		return "frame";
	if (pattern->function &&
	    (!seen->symbol || fnmatch(pattern->function, seen->symbol, 0) != 0))
		return "frame";
	if (!seen->has_offset)
		return seen->symbol && s->expected->needs_offsets ? "offset" : NULL;
	for (size_t i = 0; i < pattern->nr_returns; i++) {
		/* Nothing calls from the start of a function, so that is a trampoline. */
		bool may_be_exact = rule->may_be_return_address || !seen->offset;

		if (seen->offset + 1 == pattern->returns[i] ||
		    (may_be_exact && seen->offset == pattern->returns[i]))
			return NULL;
	}
	return pattern->nr_returns ? "offset" : NULL;
}

static const char *misfit(const struct search *s, const struct frame_rule *rule,
			  const struct fact_frame *seen)
{
	const char *part = rule->pattern ? misfit_of_pattern(s, rule, seen) :
					   misfit_of_frame(s, rule, seen);

	if (!part && s->context->checks_places)
		part = mapped_objection(s->context->files, seen);
	return part;
}

static void consider(struct search *s, enum grade grade, size_t reach, const char *part)
{
	const struct stack_match *best = &s->best;

	if (grade == GRADE_SHORT && reach >= s->expected->enough)
		grade = GRADE_RIGHT;
	if (!best->rule || grade < best->grade || (grade == best->grade && reach > best->reach))
		s->best = (struct stack_match){
			.grade = grade, .reach = reach, .part = part, .rule = s->rule
		};
}

/* Tries every way to spread the frames from @frame on over the rules from @index on. */
static void match_from(struct search *s, size_t index, size_t frame)
{
	const struct frame_rule *rule;
	u64 least, most;

	if (index == s->rule->count) {
		bool is_whole = frame == s->count || frame >= s->expected->judged;

		consider(s, is_whole ? GRADE_RIGHT : GRADE_WRONG, frame, "frame");
		return;
	}
	rule = &s->rule->frames[index];
	least = rule->pattern ? rule->pattern->least : 1;
	most = rule->pattern ? rule->pattern->most : 1;
	for (u64 taken = 0;; taken++, frame++) {
		const char *part;

		if (frame >= s->expected->judged) {
			consider(s, GRADE_RIGHT, frame, NULL);
			return;
		}
		if (taken >= least)
			match_from(s, index + 1, frame);
		if (taken == most)
			return;
		if (frame == s->count) {
			consider(s, GRADE_SHORT, frame, NULL);
			return;
		}
		part = misfit(s, rule, &s->frames[frame]);
		if (part) {
			consider(s, GRADE_WRONG, frame, part);
			return;
		}
	}
}

static void match_rules(struct search *s)
{
	for (s->rule = &s->expected->rule; s->rule; s->rule = s->rule->or_else)
		match_from(s, 0, 0);
}

/* A stack that is wrong from its start is shown beside a rule that begins as the true leaf does. */
static const struct stack_rule *rule_for_leaf(const struct search *outer)
{
	const struct frame_context anywhere = { 0 };
	struct search s = {
		.context = &anywhere,
		.expected = outer->expected,
		.frames = &outer->expected->leaf->frame,
		.count = 1,
	};

	match_rules(&s);
	return s.best.rule;
}

struct stack_match stack_compare(const struct frame_context *context,
				 const struct expected_stack *expected,
				 const struct fact_frame *frames, size_t count)
{
	size_t leading = MIN(expected->nr_leading, count);
	struct search s = {
		.context = context,
		.expected = expected,
		.frames = frames + leading,
		.count = count - leading,
	};
	const char *part;

	for (size_t i = 0; i < leading; i++) {
		part = misfit(&s, &expected->leading[i], &frames[i]);
		if (part)
			return (struct stack_match){ .grade = GRADE_WRONG,
						     .reach = i,
						     .part = part,
						     .rule = &expected->rule,
						     .is_in_leading = true };
	}
	match_rules(&s);
	part = s.count && expected->leaf ? misfit(&s, expected->leaf, s.frames) : NULL;
	if (part)
		s.best = (struct stack_match){ .grade = GRADE_WRONG, .part = part };
	if ((s.best.grade == GRADE_SHORT && !s.count) ||
	    (s.best.grade == GRADE_WRONG && same_string(s.best.part, PART_NAMELESS)))
		s.best.grade = GRADE_MISSING;
	if (s.best.grade != GRADE_RIGHT && !s.best.reach && expected->leaf)
		s.best.rule = rule_for_leaf(&s);
	return s.best;
}
