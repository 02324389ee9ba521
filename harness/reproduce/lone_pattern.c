// SPDX-License-Identifier: LGPL-2.1-or-later
/*
 * Nothing shows how the right answer would be printed, so the pattern is one that no right output
 * can have. That is the lines of an item that is wrong in itself. Where something is only missing
 * or out of order, it takes the whole output.
 */
#include "harness/reproduce/output_words.h"
#include "harness/reproduce/pattern.h"

/* The script passes it to awk as one argument. */
enum { LONGEST_EXPRESSION = 100000 };

#define ANY_WORD "[^ ;]"

/* A report's tip is picked at random, and a header has the time at which its file was copied. */
static bool varies_between_runs(const char *line)
{
	return starts_with(line, "# (") || starts_with(line, "# captured on");
}

static const char *expression_of_lines(const char *lines, struct arena *arena)
{
	struct text out = { 0 };

	for (const char *line; (line = take_line(&lines, arena));) {
		if (varies_between_runs(line))
			text_puts(&out, REST_OF_LINE);
		else
			text_puts(&out,
				  *line ? words_of_output(spell_signs(line, arena), arena) : " ;");
	}
	return keep_text(arena, &out);
}

static bool is_wrong_in_itself(const struct finding *finding)
{
	const struct difference *d = finding->difference;

	if (!d->seen_item || !d->seen_item->line ||
	    (d->how != DEVIATION_WRONG && d->how != DEVIATION_EXTRA))
		return false;
	array_for_each(item, &finding->expected->items)
		if (same_string((*item)->kind, d->seen_item->kind) &&
		    finding_matches(finding, *item, d->seen_item))
			return false;
	return true;
}

static const char *start_of_line(const char *output, const char *at)
{
	while (at > output && at[-1] != '\n')
		at--;
	return at;
}

/* From the item's first line to that of the next one. NULL if the items are not in that order. */
static const char *lines_of_item(const struct finding *finding, const char *output,
				 struct arena *arena)
{
	const char *at = output, *start = NULL;

	array_for_each(item, &finding->seen->items) {
		const char *line = (*item)->line ? strstr(at, (*item)->line) : NULL;

		if (!line && *item == finding->difference->seen_item)
			return NULL;
		if (!line)
			continue;
		at = start_of_line(output, line);
		if (start && at > start)
			return must(arena_strndup(arena, start, (size_t)(at - start)));
		if (*item == finding->difference->seen_item)
			start = at;
	}
	return start;
}

/* An adapter may add to an item after it has begun others, from lines that are far from its own. */
static bool has_the_fact(struct replay *replay, const char *output, const char *lines)
{
	const struct difference *d = replay->finding.difference;
	const char *end = strstr(output, lines) + strlen(lines);
	struct facts facts = { 0 };
	bool is_found = false;

	if (!d->seen || !replay->kind.adapter)
		return true;
	adapter_read(replay->kind.adapter, &facts, replay->kind.arguments,
		     must(arena_strndup(&replay->arena, output, (size_t)(end - output))));
	array_for_each(item, &facts.items) {
		if (!(*item)->line || !same_string((*item)->line, d->seen_item->line))
			continue;
		for (size_t i = 0; i < (*item)->nr_facts; i++)
			is_found |= same_string((*item)->facts[i].name, d->seen->name) &&
				    fact_agrees(d->seen, &(*item)->facts[i]);
	}
	facts_free(&facts);
	return is_found;
}

bool patterns_make_alone(struct patterns *patterns, struct replay *replay)
{
	const char *output = text_string(&replay->runs[SIDE_BAD].process.out);
	const char *words = words_of_output(spell_signs(output, &replay->arena), &replay->arena);
	const char *lines = NULL, *expression;

	patterns->has_signs = true;
	if (!count_matches(ANY_WORD, words)) {
		patterns->right = (struct pattern){ .expression = ANY_WORD };
		return true;
	}
	patterns->has_whole_lines = true;
	if (replay->finding.is_lone && is_wrong_in_itself(&replay->finding))
		lines = lines_of_item(&replay->finding, output, &replay->arena);
	if (lines && has_the_fact(replay, output, lines)) {
		expression = expression_of_lines(lines, &replay->arena);
		/* Without this, it would also be the end of a longer line. */
		expression = format(&replay->arena, "%s%s", starts_with(output, lines) ? "^" : ";",
				    expression);
	} else {
		expression =
			format(&replay->arena, "^%s$", expression_of_lines(output, &replay->arena));
	}
	if (strlen(expression) > LONGEST_EXPRESSION || !count_matches(expression, words))
		return false;
	patterns->wrong = (struct pattern){ .expression = expression,
					    .count = count_matches(expression, words) };
	return true;
}
