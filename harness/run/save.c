// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/run/save.h"

#include <sys/stat.h>

#include "base/file.h"

/* The corpus is not part of perfproof, so a baseline that has its tests does not need them. */
bool has_vanished(const struct saving *s, const char *test)
{
	return name_selected(&s->selection->patterns, test) &&
	       name_selected(&s->selection->also, test) && !plan_has_test(s->plan, test) &&
	       (s->has_corpus || !plan_needs_corpus(s->plan, test));
}

/* A line "fails" stays while it is true, since its output is known to vary. */
static void print_result(struct text *out, const struct test_result *result,
			 const struct baseline_entry *old)
{
	struct arena arena = { 0 };
	struct baseline_entry entry = {
		.test = result->name,
		.marks = result->marks,
		.defects = result_defect_names(result, ",", &arena),
		.is_explained = result->is_explained,
	};

	if (old && marks_are_verdict_only(&old->marks) && !result->marks.skipped &&
	    !marks_pass(&result->marks))
		entry.marks = old->marks;
	baseline_print_entry(out, &entry);
	arena_free(&arena);
}

static void print_entries(struct text *out, const struct saving *s, const struct baseline *old)
{
	const struct test_run *next = s->runs, *end = next + s->plan->tests.count;

	array_for_each(test, &s->plan->all_tests) {
		const struct baseline_entry *before = baseline_find(old, test);

		if (next < end && next->test->name == test->name) {
			print_result(out, &next++->result, before);
		} else if (before) {
			struct baseline_entry kept = *before;

			kept.test = test->name;
			baseline_print_entry(out, &kept);
		}
	}
	array_for_each(entry, &old->entries)
		if (!plan_has_test(s->plan, entry->test) && !has_vanished(s, entry->test))
			baseline_print_entry(out, entry);
}

int save_baseline(const struct saving *s, struct pp_error *error)
{
	struct baseline old = { 0 };
	struct text text = { 0 };
	struct stat st;
	int result = 0;

	if (stat(s->path, &st) == 0 && S_ISREG(st.st_mode) && st.st_size)
		result = baseline_read(&old, s->path, error);
	if (!result) {
		baseline_print_start(&text, s->subject, old.path ? &old : s->in_use);
		print_entries(&text, s, &old);
		result = file_write(s->path, &text, error);
	}
	text_free(&text);
	baseline_free(&old);
	return result;
}
