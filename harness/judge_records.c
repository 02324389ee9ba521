// SPDX-License-Identifier: LGPL-2.1-or-later
/* Truth: the output has a line for each SPE record that was written. */
#include "harness/template.h"

struct record_walk {
	const struct hearing *h;
	const struct statement *shows;
	const char *selector, *template, *next;
	int result;
};

/* The line was there, so if the last item is not right, it is wrong. */
static void blame_line(struct outcome *o, const char *line)
{
	size_t last = o->marks.items.count - 1;

	if (o->marks.items.at[last].verdict == RIGHT)
		return;
	o->marks.items.at[last].verdict = WRONG;
	o->differences.at[last].got = squeezed_line(&o->arena, line);
}

static bool judge_record(void *context, const char *keyword, char *rest)
{
	struct record_walk *w = context;
	struct hearing line = *w->h;
	struct fields fields = { 0 };
	bool ok = same_string(keyword, "record") && !fields_split(&fields, rest);

	if (ok && !w->result &&
	    (same_string(w->selector, "record") || fields_get(&fields, w->selector, 0))) {
		const char *printed = take_line(&w->next, &line.outcome->arena);
		const char *from = printed ? printed : "";

		line.output = from;
		w->result = judge_template(&line, w->shows, w->template, &fields, &from);
		if (!w->result && *line.output)
			blame_line(line.outcome, line.output);
	}
	fields_free(&fields);
	return ok;
}

/* The lines that have the case's word, or all of them. */
static const char *lines_with(const struct hearing *h)
{
	const struct words *words = &h->test->c->details;
	const char *rest = h->output;
	struct text kept = { 0 };

	for (const char *line; (line = take_line(&rest, &h->outcome->arena));)
		if (!words->all.count || strstr(line, words->all.at[0]))
			text_printf(&kept, "%s\n", line);
	return keep_text(&h->outcome->arena, &kept);
}

/* "shows FIELD TEMPLATE": a line for each record of the truth that has the field, and no other. */
int judge_records(const struct hearing *h)
{
	struct arena *arena = &h->outcome->arena;
	const char *lines = lines_with(h);

	h->outcome->noun = "values";
	array_for_each(s, &h->test->c->statements.all) {
		char *template = must(arena_strdup(arena, s->rest));
		struct record_walk w = { h, s, next_word(&template), .next = lines };

		w.template = template;
		if (!says(s, "shows"))
			continue;
		if (read_truth(h, judge_record, &w) < 0 || w.result < 0)
			return -1;
		if (*w.next)
			outcome_add_extra(h->outcome, "a line too many",
					  squeezed_line(arena, w.next));
	}
	return 0;
}
