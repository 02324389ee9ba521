// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/outcome.h"

const char *const verdict_names[] = { "right", "short", "missing", "wrong" };

void outcome_add(struct outcome *o, struct mark mark, struct difference difference)
{
	append(&o->marks.items, mark);
	append(&o->differences, difference);
}

void outcome_add_extra(struct outcome *o, const char *where, const char *got)
{
	if (!o->marks.extras++)
		o->extra = (struct difference){ where, "nothing", got };
}

void outcome_free(struct outcome *o)
{
	array_free(&o->marks.items);
	array_free(&o->differences);
	arena_free(&o->arena);
}

size_t marks_count(const struct marks *marks, enum verdict verdict)
{
	size_t count = 0;

	array_for_each(mark, &marks->items)
		count += mark->verdict == verdict;
	return count;
}

bool marks_pass(const struct marks *marks)
{
	return !marks->skipped && marks->run == RIGHT && !marks->extras &&
	       marks_count(marks, RIGHT) == marks->items.count;
}

void outcome_print_score(struct text *out, const struct outcome *o)
{
	const char *separator = " (";

	text_printf(out, "%zu/%zu %s", marks_count(&o->marks, RIGHT), o->marks.items.count,
		    o->noun);
	for (enum verdict verdict = SHORT; verdict < NR_VERDICTS; verdict++) {
		size_t count = marks_count(&o->marks, verdict);

		if (count) {
			text_printf(out, "%s%zu %s", separator, count, verdict_names[verdict]);
			separator = ", ";
		}
	}
	if (o->marks.extras)
		text_printf(out, "%s%zu extra", separator, o->marks.extras);
	if (o->marks.extras || *separator == ',')
		text_putc(out, ')');
}
