// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/results/results.h"

#include "util/process.h"

void results_free(struct results *r)
{
	array_free(&r->all);
	array_free(&r->notes.all);
	text_free(&r->log);
	arena_free(&r->arena);
}

enum tally tally_of(const struct test_result *result)
{
	static const enum tally tallies[] = {
		[VERDICT_PASS] = TALLY_PASSED,
		[VERDICT_KNOWN] = TALLY_KNOWN,
		[VERDICT_LIMIT] = TALLY_LIMIT,
		[VERDICT_SKIP] = TALLY_SKIPPED,
	};

	if (result->verdict == VERDICT_BROKEN)
		return TALLY_BROKEN;
	return result->fails ? TALLY_FAILED : tallies[result->verdict];
}

bool is_new_failure(const struct test_result *result)
{
	return result->fails && result->verdict != VERDICT_KNOWN;
}

const char *results_command_for(struct results *r, const char *test)
{
	const struct command name = { .words.all = { .at = &test, .count = 1 } };
	struct text line = { 0 };

	text_printf(&line, "%s ", r->check_command);
	command_print(&line, &name, 0);
	return keep_text(&r->arena, &line);
}

/* The entry's own first test if that shows it, and otherwise one that shows nothing else. */
static unsigned int merit_as_example(const struct test_result *result, const struct defect *defect)
{
	bool is_alone = result->defects.count == 1;

	return 2 * same_string(result->name, defect->tests.all.at[0]) + is_alone;
}

static struct finding find_tests(const struct results *r, const struct defect *defect)
{
	struct finding finding = { .defect = defect };

	array_for_each(result, &r->all) {
		if (is_new_failure(*result) || !result_shows(*result, defect))
			continue;
		finding.nr_tests++;
		if (!finding.example ||
		    merit_as_example(*result, defect) > merit_as_example(finding.example, defect))
			finding.example = *result;
	}
	return finding;
}

static int compare_findings(const void *left, const void *right)
{
	const struct finding *a = left, *b = right;

	if (a->nr_tests != b->nr_tests)
		return COMPARE(b->nr_tests, a->nr_tests);
	return strcmp(a->defect->name, b->defect->name);
}

void findings_gather(struct findings *findings, const struct results *r, bool of_limits)
{
	*findings = (struct findings){ 0 };
	array_for_each(defect, &r->catalogue->defects) {
		struct finding finding = find_tests(r, defect);

		if (finding.nr_tests && defect->is_limit == of_limits)
			append(&findings->all, finding);
	}
	array_sort(&findings->all, compare_findings);
}

static void count_change(struct changed_groups *groups, const char *name, const char *test)
{
	array_for_each(group, &groups->all) {
		if (same_string(group->name, name)) {
			group->nr_tests++;
			return;
		}
	}
	append(&groups->all,
	       (struct changed_group){ .name = name, .nr_tests = 1, .example = test });
}

/* Those of @names that @others lacks; both have commas between them, and may be NULL. */
static bool count_those_not_in(struct changed_groups *groups, char *names, const char *others,
			       const char *test)
{
	bool any = false;

	while (names) {
		const char *name = strsep(&names, ",");

		if (others && has_word(others, ",", name, ","))
			continue;
		count_change(groups, name, test);
		any = true;
	}
	return any;
}

static void add_change(struct changed_groups *groups, struct results *r,
		       const struct test_result *result, bool worse)
{
	const char *had = result->before ? result->before->defects : NULL;
	const char *has = result_defect_names(result, ",", &r->arena);
	const char *gained = worse ? has : had, *kept = worse ? had : has;
	char *names = gained ? must(arena_strdup(&r->arena, gained)) : NULL;

	if (worse && result->comeback)
		count_change(groups, result->comeback->name, result->name);
	else if (count_those_not_in(groups, names, kept, result->name))
		return;
	else if (worse || !had)
		count_change(groups, worse ? "new" : "unnamed", result->name);
	else
		count_those_not_in(groups, must(arena_strdup(&r->arena, had)), NULL, result->name);
}

void changes_gather(struct changed_groups *groups, struct results *r, bool worse)
{
	*groups = (struct changed_groups){ 0 };
	array_for_each(result, &r->all)
		if (worse ? (*result)->change.worse : (*result)->change.better)
			add_change(groups, r, *result, worse);
}
