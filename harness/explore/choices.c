// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/explore/choices.h"

enum { MOST_NAMES = 4, MOST_OPTIONS = 3 };

static bool suits(const struct choice *choice, const struct setup *setup)
{
	return choice->questions & BIT(setup->sketch->question) &&
	       !(choice->is_of_chains && setup->has_call_stacks) &&
	       !(choice->is_of_one_event && setup->nr_events > 1) &&
	       !(choice->is_of_two_events && setup->nr_events == 1) &&
	       (!choice->needs || choice->needs & setup->common_type);
}

static const struct choice *pick(const struct choice *choices, const struct setup *setup, u64 seed)
{
	const struct choice *choice;
	size_t nr_suiting = 0, left;

	for (choice = choices; choice->text; choice++)
		nr_suiting += suits(choice, setup);
	left = chance_below(seed, "choice", MAX(nr_suiting, 1));
	for (choice = choices; choice->text; choice++)
		if (suits(choice, setup) && !left--)
			return choice;
	return NULL;
}

static bool is_taken(const struct chosen *chosen, const struct choice *choice)
{
	array_for_each(other, &chosen->all)
		if (*other == choice || (choice->rival && (*other)->rival &&
					 same_string(choice->rival, (*other)->rival)))
			return true;
	return false;
}

void chosen_add(struct chosen *chosen, const struct query *query, const struct choice *choices,
		u64 seed)
{
	const struct choice *choice = pick(choices, query->setup, seed);

	if (!choice || is_taken(chosen, choice))
		return;
	chosen->has_ambiguous |= choice->is_ambiguous;
	text_printf(&chosen->text, "%s%s", chosen->all.count ? chosen->separator : "",
		    choice->text);
	if (choice->takes_window)
		query_add_window(query, &chosen->text);
	append(&chosen->all, choice);
}

void choose_for_steps(const struct query *query, struct chosen *named, const struct choice *names,
		      struct chosen *others, const struct choice *options)
{
	const struct sketch *sketch = query->setup->sketch;

	array_for_each(step, &sketch->steps) {
		const bool is_name = chance_one_in(step->seed, "key", 2);

		if (step->kind != STEP_OPTION || !sketch_has(sketch, STEP_OPTION))
			continue;
		if (is_name && named->all.count < MOST_NAMES)
			chosen_add(named, query, names, step->seed);
		if (!is_name && others->all.count < MOST_OPTIONS)
			chosen_add(others, query, options, step->seed);
	}
}

void chosen_free(struct chosen *chosen)
{
	text_free(&chosen->text);
	array_free(&chosen->all);
}
