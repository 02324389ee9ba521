// SPDX-License-Identifier: LGPL-2.1-or-later
/*
 * "truth values" and "truth records" in a case that has "shows" or "lacks". Such a case holds the
 * subject's wording, so the project's own use it only for messages. Version 1 had nothing else.
 */
#include <ctype.h>

#include "harness/expect/template.h"
#include "harness/scenario/truth.h"
#include "harness/scenario/written.h"

/* "shows SELECTOR TEMPLATE": once for each statement that it selects, and in their order. */
static int expect_shown(struct judgement *j, const struct statement *shows)
{
	char *template = must(arena_strdup(arena_of(j), shows->rest));
	const char *selector = next_word(&template), *from = j->output;
	const struct fields none = { 0 };
	struct template_use use = {
		.statement = shows,
		.template = template,
		.fields = &none,
		.output = j->output,
	};
	size_t before = j->expected.facts.items.count;
	int result = 0;

	if (!*template)
		return statement_fail(shows, j->error, "expected a type or -, and then a template");
	if (same_string(selector, "-"))
		return template_judge(j, &use, &from);
	array_for_each(s, &j->test->c->statements.all) {
		struct written w;

		if (result || !written_read(&w, s, arena_of(j)))
			continue;
		use.fields = &w.fields;
		if (same_string(w.type, selector) && !fields_get(&w.fields, "cut", 0))
			result = template_judge(j, &use, &from);
		written_free(&w);
	}
	if (!result && j->expected.facts.items.count == before)
		return statement_fail(shows, j->error, "the case writes no %s", selector);
	return result;
}

int expect_templates(struct judgement *j)
{
	j->noun = "values";
	array_for_each(s, &j->test->c->statements.all)
		if ((says(s, "shows") || says(s, "lacks")) && expect_shown(j, s) < 0)
			return -1;
	return 0;
}

/* The lines that have the case's word, or all of them. */
static const char *chosen_lines(struct judgement *j)
{
	const struct words *words = &j->test->c->details;
	const char *rest = j->output;
	struct text kept = { 0 };

	for (const char *line; (line = take_line(&rest, arena_of(j)));)
		if (!words->all.count || strstr(line, words->all.at[0]))
			text_printf(&kept, "%s\n", line);
	return keep_text(arena_of(j), &kept);
}

static const char *changed_case(struct judgement *j, const char *word, size_t capitals)
{
	char *copy = must(arena_strdup(arena_of(j), word));

	for (size_t i = 0; copy[i] && i < capitals; i++)
		copy[i] = (char)toupper((u8)copy[i]);
	return same_string(word, "unknown") ? "N/A" : copy;
}

/* Templates may name "op", "tlb" and "level", which a truth once had in perf's words. */
static void add_worded_source(struct judgement *j, struct fields *record)
{
	const char *operation = fields_get(record, "source.operation", 0);
	const char *level = fields_get(record, "source.level", 0);
	const char *result = fields_get(record, "source.result", 0);
	const char *snoop = fields_get(record, "source.snoop", 0);
	const char *tlb = fields_get(record, "source.tlb", 0);

	if (!operation || !level || !result || !snoop || !tlb)
		return;
	level = changed_case(j, level, SIZE_MAX);
	if (!same_string(result, "unknown"))
		level = format(arena_of(j), "%s %s", level, result);
	level = format(arena_of(j), "%s|SNP %s", level, changed_case(j, snoop, 1));
	append(&record->all, (struct field){ .name = "level", .value = level });
	append(&record->all, (struct field){ .name = "tlb", .value = tlb });
	append(&record->all,
	       (struct field){ .name = "op", .value = changed_case(j, operation, SIZE_MAX) });
}

/* "shows FIELD TEMPLATE": a line for each record of the truth that has the field, and no other. */
static int expect_lines(struct judgement *j, const struct statement *shows, const char *lines)
{
	char *template = must(arena_strdup(arena_of(j), shows->rest));
	const char *selector = next_word(&template);
	struct template_use use = { .statement = shows, .template = template, .is_one_line = true };
	int result = truth_digest_lines(fixture_file(j, "truth"), &j->digest, j->error);

	array_for_each(operation, &j->scenario->operations) {
		struct fields record = { 0 };
		const char *from;

		array_for_each(field, &operation->all)
			append(&record.all, *field);
		add_worded_source(j, &record);
		if (!result &&
		    (same_string(selector, "record") || fields_get(&record, selector, 0))) {
			use.fields = &record;
			use.output = *lines ? take_line(&lines, arena_of(j)) : "";
			from = use.output;
			result = template_judge(j, &use, &from);
		}
		fields_free(&record);
	}
	if (*lines)
		facts_add(&j->seen, KIND_TEMPLATE)->line = squeezed_line(arena_of(j), lines);
	return result;
}

int expect_record_templates(struct judgement *j)
{
	const char *lines = chosen_lines(j);

	j->noun = "values";
	append(&j->expected.exhaustive.all, KIND_TEMPLATE);
	array_for_each(s, &j->test->c->statements.all)
		if (says(s, "shows") && expect_lines(j, s, lines) < 0)
			return -1;
	return 0;
}
