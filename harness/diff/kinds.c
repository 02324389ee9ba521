// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/diff/kinds.h"

#include "base/parse.h"

static bool is_no_code(const struct fact_frame *frame)
{
	return !frame->symbol && frame->file &&
	       word_index(UNKNOWN_FILE " [stack] [heap]", " ", frame->file) >= 0;
}

static const char *kind_of_stack(const struct difference *d)
{
	const struct fact_item *a = d->seen_item;

	if (d->frame >= a->nr_frames)
		return "stacks that A ends sooner";
	if (d->frame + 1 == a->nr_frames && is_no_code(&a->frames[d->frame]))
		return "stacks that A ends with an address that is not code";
	if (d->frame == d->rule->count)
		return "stacks that B ends sooner";
	if (same_string(d->part, "file"))
		return "stacks with another file for a frame";
	if (word_index("symbol offset " PART_NAMELESS, " ", d->part) >= 0)
		return "stacks with another name for a frame";
	return "stacks with another frame";
}

static const char *kind_of(const struct difference *d, struct arena *arena)
{
	bool is_sample = same_string(difference_item(d)->kind, KIND_SAMPLE);

	if (d->rule)
		return kind_of_stack(d);
	if (d->how == DEVIATION_UNREADABLE)
		return "lines of A that cannot be read";
	if (d->how == DEVIATION_MISPLACED)
		return is_sample ? "samples in another order" : "rows in another order";
	if (is_sample && d->fact)
		return format(arena, "samples with another %s", d->fact);
	if (d->how == DEVIATION_EXTRA)
		return "lines that B lacks";
	if (d->how == DEVIATION_MISSING)
		return is_sample ? "samples that A lacks" : "values that A lacks";
	return "values that differ";
}

static void count(struct difference_kinds *kinds, const char *name, const struct difference *d)
{
	array_for_each(kind, &kinds->all) {
		if (same_string(kind->name, name)) {
			kind->count++;
			return;
		}
	}
	append(&kinds->all, (struct difference_kind){ .name = name, .count = 1, .first = d });
}

void sort_into_kinds(struct difference_kinds *kinds, const struct outcome *outcome,
		     struct arena *arena)
{
	*kinds = (struct difference_kinds){ 0 };
	array_for_each(d, &outcome->differences)
		count(kinds, kind_of(d, arena), d);
}
