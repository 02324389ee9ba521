// SPDX-License-Identifier: LGPL-2.1-or-later
/* Truth: the output has the values that the case itself handed to the writer. */
#include "harness/template.h"

/* The fields of the statement if it is an event, or a record or feature of that type; else NULL. */
static char *fields_of(const struct statement *s, const char *selector, struct arena *arena)
{
	char *rest = must(arena_strdup(arena, s->rest));

	if (says(s, "event"))
		return same_string(selector, "event") ? rest : NULL;
	if (says(s, "record") || says(s, "feature"))
		return same_string(next_word(&rest), selector) ? rest : NULL;
	return NULL;
}

/* "shows SELECTOR TEMPLATE": once for each statement that it selects, and in their order. */
static int judge_shows(const struct hearing *h, const struct statement *shows)
{
	struct arena *arena = &h->outcome->arena;
	char *template = must(arena_strdup(arena, shows->rest));
	const char *selector = next_word(&template), *from = h->output;
	struct fields fields = { 0 };
	size_t before = h->outcome->marks.items.count;
	int result = 0;

	if (!*template)
		return statement_fail(shows, h->error, "expected a type or -, and then a template");
	if (same_string(selector, "-"))
		return judge_template(h, shows, template, &fields, &from);
	array_for_each(s, &h->test->c->statements.all) {
		char *line = result ? NULL : fields_of(s, selector, arena);

		if (line && !fields_split(&fields, line) && !fields_get(&fields, "cut", 0))
			result = judge_template(h, shows, template, &fields, &from);
		fields_free(&fields);
	}
	if (!result && h->outcome->marks.items.count == before)
		return statement_fail(shows, h->error, "the case writes no %s", selector);
	return result;
}

int judge_values(const struct hearing *h)
{
	h->outcome->noun = "values";
	array_for_each(s, &h->test->c->statements.all)
		if ((says(s, "shows") || says(s, "lacks")) && judge_shows(h, s) < 0)
			return -1;
	return 0;
}
