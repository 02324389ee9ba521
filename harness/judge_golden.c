// SPDX-License-Identifier: LGPL-2.1-or-later
/* Golden files: the output says the same as a stored text. */
#include "harness/compare.h"
#include "harness/oracle.h"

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
		return output;
	return format(arena, "%.*s%s", (int)(line - output), output, strchrnul(line + 1, '\n'));
}

static void compare_text(struct outcome *outcome, const char *expected, const char *got)
{
	size_t same = 0, line_start = 0, line = 1;

	for (; expected[same] && expected[same] == got[same]; same++) {
		if (got[same] == '\n') {
			line_start = same + 1;
			line++;
		}
	}
	if (expected[same] == got[same] || outcome->marks.extras)
		return;
	expected += line_start;
	got += line_start;
	outcome_add_extra(outcome, format(&outcome->arena, "the text of line %zu", line),
			  format(&outcome->arena, "\"%.*s\"", (int)strcspn(got, "\n"), got));
	outcome->extra.expected =
		format(&outcome->arena, "\"%.*s\"", (int)strcspn(expected, "\n"), expected);
}

int judge_by_golden(const struct hearing *h, bool exact)
{
	struct outcome *outcome = h->outcome;
	const char *expected = read_expected(h, golden_path(h->test, &outcome->arena));

	outcome->output =
		must(arena_strdup(&outcome->arena, without_date(h->output, &outcome->arena)));
	if (!expected)
		return -1;
	compare_outputs(&(struct comparison){ outcome, h->test->c->kind }, expected, h->output);
	if (exact)
		compare_text(outcome, expected, outcome->output);
	return 0;
}
