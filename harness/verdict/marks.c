// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/verdict/marks.h"

size_t marks_count(const struct marks *marks, enum grade grade)
{
	size_t count = 0;

	array_for_each(mark, &marks->items)
		count += mark->grade == grade;
	return count;
}

bool marks_pass(const struct marks *marks)
{
	return !marks->skipped && marks->run == GRADE_RIGHT && !marks->extras &&
	       marks_count(marks, GRADE_RIGHT) == marks->items.count;
}

bool marks_are_verdict_only(const struct marks *marks)
{
	return !marks->digest && marks->items.count == 1 && marks->items.at[0].grade == GRADE_WRONG;
}

const char *marks_score(const struct marks *marks, const char *noun, struct arena *arena)
{
	struct text details = { 0 };

	for (enum grade grade = GRADE_SHORT; grade < NR_GRADES; grade++)
		if (marks_count(marks, grade))
			text_printf(&details, "%s%zu %s", details.size ? ", " : " (",
				    marks_count(marks, grade), grade_names[grade]);
	if (marks->extras)
		text_printf(&details, "%s%zu extra", details.size ? ", " : " (", marks->extras);
	if (details.size)
		text_putc(&details, ')');
	return format(arena, "%zu/%zu %s%s", marks_count(marks, GRADE_RIGHT), marks->items.count,
		      noun, keep_text(arena, &details));
}

/* Counted over the items of a test. */
struct balance {
	size_t gains, losses;
	size_t newly_wrong; /* and were not right before either */
	size_t first_loss, first_newly_wrong;
};

static void weigh(struct balance *b, const struct mark *before, const struct mark *now,
		  size_t index)
{
	bool was_right = before->grade == GRADE_RIGHT, is_right = now->grade == GRADE_RIGHT;
	/* Version 1 of the format did not say how much of a wrong item was right. */
	bool knows_reach = before->grade == GRADE_SHORT || before->reach;

	if (was_right && is_right)
		return;
	if (was_right || (!is_right && now->reach < before->reach)) {
		b->first_loss = b->losses++ ? b->first_loss : index;
		return;
	}
	if (is_right || (now->reach > before->reach && (knows_reach || now->grade == GRADE_SHORT)))
		b->gains += is_right || now->grade <= before->grade;
	if (now->grade == GRADE_WRONG && before->grade != GRADE_WRONG)
		b->first_newly_wrong = b->newly_wrong++ ? b->first_newly_wrong : index;
}

static bool has_new_grave_fault(const struct marks *before, const struct marks *now)
{
	if (now->run != GRADE_WRONG)
		return false;
	if (before->run != GRADE_WRONG || before->digest != now->digest)
		return true;
	return before->ending && now->ending && !same_string(before->ending, now->ending);
}

static struct change compare_items(const struct marks *before, const struct marks *now)
{
	struct balance b = { .first_loss = NO_MARK, .first_newly_wrong = NO_MARK };
	struct change change;
	size_t setbacks;

	for (size_t i = 0; i < now->items.count; i++)
		weigh(&b, &before->items.at[i], &now->items.at[i], i);
	setbacks =
		b.newly_wrong + (now->extras > before->extras ? now->extras - before->extras : 0);
	setbacks += now->run > before->run;
	change.worse = b.losses || setbacks > b.gains;
	change.better = b.gains || now->run < before->run ||
			(now->extras < before->extras && now->run == GRADE_RIGHT);
	change.first_worse = b.losses ? b.first_loss : b.first_newly_wrong;
	return change;
}

struct change marks_compare(const struct marks *before, const struct marks *now)
{
	struct change change = { .first_worse = NO_MARK };

	if (before->skipped) {
		change.worse = !now->skipped && !marks_pass(now);
		return change;
	}
	/* Nothing is lost if a test of which nothing was right is no longer tried. */
	if (now->skipped) {
		change.worse = marks_count(before, GRADE_RIGHT) || marks_count(before, GRADE_SHORT);
		return change;
	}
	if (before->digest == now->digest && before->items.count == now->items.count) {
		change = compare_items(before, now);
	} else if (before->digest == now->digest) {
		/* The items of a parity test come from the subject's own second run. */
		change.worse = marks_count(now, GRADE_RIGHT) < marks_count(before, GRADE_RIGHT) &&
			       !marks_pass(now);
	}
	change.worse |= (marks_pass(before) && !marks_pass(now)) ||
			has_new_grave_fault(before, now);
	change.better |= marks_pass(now) && !marks_pass(before);
	change.better &= !change.worse;
	return change;
}
