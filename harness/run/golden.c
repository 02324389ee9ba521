// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/run/golden.h"

#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "harness/expect/oracle.h"

static bool same_fixture(const struct test *a, const struct test *b)
{
	return a->fixture.kind == b->fixture.kind && same_string(a->fixture.name, b->fixture.name);
}

static const char *objection(const struct test_run *golden, const struct test_run *runs,
			     size_t count, struct arena *arena)
{
	size_t witnesses = 0;

	if (!golden->result.golden_text)
		return golden->result.fault ? golden->result.fault : "it did not run";
	for (const struct test_run *t = runs; t < runs + count; t++) {
		if (t->test->c->oracle == GOLDEN || !same_fixture(t->test, golden->test) ||
		    t->result.verdict == VERDICT_SKIP)
			continue;
		if (t->result.verdict != VERDICT_PASS)
			return format(arena, "%s fails", t->test->name);
		witnesses++;
	}
	return witnesses ? NULL : "no truth or parity test ran on its fixture";
}

static int replace(const struct test_run *t, FILE *file, struct arena *arena,
		   struct pp_error *error)
{
	const char *path = golden_path(t->test, arena);
	const char *fresh = format(arena, "%s/golden", t->scratch);
	struct command diff = { .seconds = 60 };
	struct text content = { 0 };
	struct process process;
	int result;

	text_puts(&content, t->result.golden_text);
	result = file_write(fresh, &content, error);
	words_add(&diff.words, arena, "diff -uN --label");
	append(&diff.words.all, path);
	words_add(&diff.words, arena, "--label new");
	append(&diff.words.all, path);
	append(&diff.words.all, fresh);
	process_run(&process, &diff);
	fputs(text_string(&process.out), file);
	if (!result && (process.ending != ENDED_BY_EXIT || process.code)) {
		mkdir(path_beside(arena, path, ""), 0777);
		text_puts(&content, t->result.golden_text);
		result = file_write(path, &content, error);
	}
	process_free(&process);
	command_free(&diff);
	text_free(&content);
	return result;
}

int golden_update(const struct test_run *runs, size_t count, FILE *file, struct pp_error *error)
{
	struct arena arena = { 0 };
	int refused = 0;

	for (const struct test_run *t = runs; refused >= 0 && t < runs + count; t++) {
		const char *why;

		if (t->test->c->oracle != GOLDEN)
			continue;
		why = objection(t, runs, count, &arena);
		if (why) {
			fprintf(file, "%s is left as it was: %s\n", t->test->name, why);
			refused++;
		} else if (replace(t, file, &arena, error) < 0) {
			refused = -1;
		}
	}
	arena_free(&arena);
	return refused;
}
