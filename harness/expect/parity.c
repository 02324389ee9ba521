// SPDX-License-Identifier: LGPL-2.1-or-later
/* "parity origin", "parity second" and "golden": the output says the same as another. */
#include "base/file.h"
#include "harness/expect/oracles.h"
#include "harness/expect/reference.h"

static void compare_with(struct judgement *j, struct reference reference)
{
	reference.adapter = j->test->c->adapter;
	j->noun = reference.adapter->noun;
	adapter_read(reference.adapter, &j->seen, &j->arguments, j->output);
	expect_reference(&j->expected, &j->seen, &reference);
}

/* The file's text, which then counts in the test's digest; NULL if it cannot be read. */
static const char *read_stored(struct judgement *j, const char *path)
{
	struct text content = { 0 };

	if (file_read(path, &content, j->error) < 0) {
		text_free(&content);
		return NULL;
	}
	j->digest = hash_bytes(j->digest, content.data, content.size);
	return keep_text(arena_of(j), &content);
}

/* What was printed of a sample that the case takes out of the recording is not expected. */
static bool is_selected(const void *judgement, struct fact_item *item)
{
	const struct judgement *j = judgement;
	const struct fact *time = item_fact(item, "time", 0);
	const struct true_sample *sample = time ? scenario_sample_at(j->scenario, time->number) :
						  NULL;

	return !sample || selection_keeps(&j->test->c->selection, sample);
}

int expect_origin(struct judgement *j)
{
	const char *name = format(arena_of(j), "origin.%s", j->test->c->adapter->name);
	struct reference origin = {
		.arguments = &j->arguments,
		.text = read_stored(j, fixture_file(j, name)),
		.is_stored = true,
		.is_origin = true,
		.unnamed = &j->scenario->unnamed,
	};

	if (!origin.text)
		return -1;
	compare_with(j, origin);
	facts_filter(&j->expected.facts, is_selected, j);
	return 0;
}

int expect_second(struct judgement *j)
{
	compare_with(j, (struct reference){ .arguments = &j->second_arguments,
					    .text = j->second_output });
	/* Two runs that say nothing do not agree. */
	if (!j->expected.facts.items.count)
		facts_add(&j->expected.facts, "result")->where = "anything, from the second run";
	return 0;
}

const char *golden_path(const struct test *test, struct arena *arena)
{
	const char *path = test->c->path;

	return format(arena, "%.*sgolden/%s.%s.txt", directory_length(path), path,
		      last_component(test->c->name), last_component(test->name));
}

/* This line is the file's modification time. */
static const char *without_date(const char *output, struct arena *arena)
{
	const char *line = strstr(output, "\n# captured on");

	if (!line)
		return must(arena_strdup(arena, output));
	return format(arena, "%.*s%s", (int)(line - output), output, strchrnul(line + 1, '\n'));
}

static struct fact_item *add_line(struct facts *facts, const char *where, const char *line)
{
	struct fact_item *item = facts_add(facts, "layout");

	item->key = item->where = where;
	item_add(facts, item,
		 text_fact("text",
			   format(&facts->arena, "\"%.*s\"", (int)strcspn(line, "\n"), line)));
	return item;
}

static void expect_same_text(struct judgement *j, const char *expected, const char *got)
{
	size_t same = 0, line_start = 0, line = 1;
	const char *where;

	for (; expected[same] && expected[same] == got[same]; same++) {
		if (got[same] == '\n') {
			line_start = same + 1;
			line++;
		}
	}
	if (expected[same] == got[same])
		return;
	where = format(arena_of(j), "line %zu", line);
	add_line(&j->expected.facts, where,
		 expected[line_start] ? expected + line_start : "(the end)")
		->optional = true;
	add_line(&j->seen, where, got[line_start] ? got + line_start : "(the end)");
}

int expect_golden(struct judgement *j)
{
	struct reference golden = { .arguments = &j->arguments, .is_stored = true };

	j->golden_text = without_date(j->output, arena_of(j));
	golden.text = read_stored(j, golden_path(j->test, arena_of(j)));
	if (!golden.text)
		return -1;
	compare_with(j, golden);
	if (j->is_perfproof)
		expect_same_text(j, golden.text, j->golden_text);
	return 0;
}
