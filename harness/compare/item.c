// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/compare/item.h"

struct examination {
	const struct fact_item *expected, *seen;
	struct outcome *outcome; /* NULL to stop at the first difference */
	size_t index;
	struct mark mark;
};

static bool goes_on(const struct examination *e)
{
	return e->outcome || e->mark.grade == GRADE_RIGHT;
}

static void note(struct examination *e, enum grade grade, struct difference difference)
{
	static const enum deviation deviations[] = {
		[GRADE_SHORT] = DEVIATION_SHORT,
		[GRADE_MISSING] = DEVIATION_MISSING,
		[GRADE_WRONG] = DEVIATION_WRONG,
	};

	e->mark.grade = MAX(e->mark.grade, grade);
	if (!e->outcome)
		return;
	if (difference.how != DEVIATION_EXTRA)
		difference.how = deviations[grade];
	difference.mark = e->index;
	difference.expected_item = e->expected;
	difference.seen_item = e->seen;
	append(&e->outcome->differences, difference);
}

/* Which value of its name the fact is. */
static size_t occurrence(const struct fact_item *item, const struct fact *fact)
{
	size_t count = 0;

	for (const struct fact *before = item->facts; before < fact; before++)
		count += same_string(before->name, fact->name);
	return count;
}

static bool is_zero(const struct fact *fact)
{
	return fact_is_number(fact) && !fact->number;
}

static void examine_expected(struct examination *e, const struct fact *fact)
{
	const struct fact *seen = item_fact(e->seen, fact->name, occurrence(e->expected, fact));
	struct difference d = { .fact = fact->name, .expected = fact, .seen = seen };
	enum grade grade = GRADE_MISSING;
	bool may_be_absent = fact->optional || (e->expected->complete && is_zero(fact));

	if (seen ? fact_agrees(fact, seen) : may_be_absent) {
		e->mark.reach++;
		return;
	}
	if (seen)
		grade = fact_agrees(fact->vaguer, seen) ? GRADE_SHORT : GRADE_WRONG;
	note(e, grade, d);
}

/* A list must not be longer than it is expected to be. Other facts count if the item is complete.
 */
static void examine_seen(struct examination *e, const struct fact *fact)
{
	size_t index = occurrence(e->seen, fact);
	bool is_listed = index && item_fact(e->expected, fact->name, 0);

	if (!is_listed && (!e->expected->complete || is_zero(fact)))
		return;
	if (!item_fact(e->expected, fact->name, index))
		note(e, GRADE_WRONG,
		     (struct difference){
			     .how = DEVIATION_EXTRA, .fact = fact->name, .seen = fact });
}

static void examine_stack(struct examination *e, const struct frame_context *context)
{
	struct stack_match match =
		stack_compare(context, e->expected->stack, e->seen->frames, e->seen->nr_frames);

	e->mark.reach = match.is_in_leading ? 0 : (unsigned int)match.reach;
	if (match.grade != GRADE_RIGHT)
		note(e, match.grade,
		     (struct difference){ .fact = FACT_STACK,
					  .frame = match.reach,
					  .part = match.part,
					  .rule = match.rule,
					  .is_in_leading = match.is_in_leading });
}

static void examine(struct examination *e, const struct frame_context *context)
{
	for (size_t i = 0; goes_on(e) && i < e->expected->nr_facts; i++)
		examine_expected(e, &e->expected->facts[i]);
	for (size_t i = 0; goes_on(e) && i < e->seen->nr_facts; i++)
		examine_seen(e, &e->seen->facts[i]);
	if (goes_on(e) && e->expected->stack)
		examine_stack(e, context);
	if (e->mark.grade == GRADE_RIGHT)
		e->mark.reach = 0;
}

bool item_agrees(const struct frame_context *context, const struct fact_item *expected,
		 const struct fact_item *seen)
{
	struct examination e = { .expected = expected, .seen = seen };

	examine(&e, context);
	return e.mark.grade == GRADE_RIGHT;
}

struct mark item_compare(const struct frame_context *context, const struct fact_item *expected,
			 const struct fact_item *seen, struct outcome *outcome, size_t index)
{
	struct examination e = {
		.expected = expected,
		.seen = seen,
		.outcome = outcome,
		.index = index,
	};

	examine(&e, context);
	return e.mark;
}
