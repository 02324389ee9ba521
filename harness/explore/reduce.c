// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/explore/reduce.h"

#include "harness/explore/compose.h"

struct reducer {
	struct sketch *best;
	struct text text; /* of its case */
	sketch_test_fn *still_shows;
	void *context;
};

/* Many changes leave the case as it was, and those need no run. */
static bool accepts(struct reducer *r, const struct sketch *smaller)
{
	struct text text = { 0 };
	bool is_accepted = compose_case(smaller, &text) &&
			   (same_string(text_string(&text), text_string(&r->text)) ||
			    r->still_shows(r->context, smaller));

	text_free(is_accepted ? &r->text : &text);
	if (is_accepted)
		r->text = text;
	return is_accepted;
}

static bool drop_steps(struct reducer *r, size_t first, size_t count)
{
	struct sketch smaller = sketch_without_steps(r->best, first, count);

	if (!accepts(r, &smaller)) {
		sketch_free(&smaller);
		return false;
	}
	sketch_free(r->best);
	*r->best = smaller;
	return true;
}

/* Halves, then quarters, and so on down to single steps. */
static void reduce_steps(struct reducer *r)
{
	for (size_t size = (r->best->steps.count + 1) / 2; size; size /= 2)
		for (size_t first = 0; first < r->best->steps.count;)
			if (!drop_steps(r, first, size))
				first += size;
}

/*
 * If the first thread can take every step, the steps that made the others can go. A sample with
 * fewer frames and branches needs fewer symbols.
 */
static void simplify_steps(struct reducer *r)
{
	array_for_each(step, &r->best->steps) {
		const struct step before = *step;

		step->task = 0;
		if (before.task && !accepts(r, r->best))
			step->task = before.task;
		step->is_cut = true;
		if (!before.is_cut && !accepts(r, r->best))
			step->is_cut = false;
	}
}

static void reduce_ingredients(struct reducer *r)
{
	for (unsigned int i = 0; i < NR_INGREDIENTS; i++) {
		struct sketch smaller = *r->best;

		smaller.ingredients &= ~BIT(i);
		if (sketch_has(r->best, i) && !(smaller.essential & BIT(i)) && accepts(r, &smaller))
			*r->best = smaller;
	}
}

void sketch_reduce(struct sketch *sketch, sketch_test_fn *still_shows, void *context)
{
	struct reducer r = { .best = sketch, .still_shows = still_shows, .context = context };
	size_t steps;
	u64 ingredients;

	compose_case(sketch, &r.text);
	do {
		steps = sketch->steps.count;
		ingredients = sketch->ingredients;
		reduce_steps(&r);
		reduce_ingredients(&r);
		simplify_steps(&r);
	} while (sketch->steps.count != steps || sketch->ingredients != ingredients);
	text_free(&r.text);
}
