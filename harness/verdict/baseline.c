// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/verdict/baseline.h"

enum { MOST_ITEMS = 1 << 26 };

/* "3-9,12:4" is the items 3 to 9, and the item 12 with a reach of 4. */
static bool parse_items(struct marks *marks, enum grade grade, char *list)
{
	while (list) {
		char *reach = strsep(&list, ","), *range = strsep(&reach, ":");
		u64 from, to, frames = 0;

		if (!parse_range(range, &from, &to) || !from || from > to ||
		    to > marks->items.count || (reach && !parse_u64(reach, 10, &frames)))
			return false;
		while (from <= to)
			marks->items.at[from++ - 1] =
				(struct mark){ .grade = grade, .reach = (unsigned int)frames };
	}
	return true;
}

static enum grade grade_named(const char *name)
{
	enum grade grade = GRADE_RIGHT;

	while (grade < NR_GRADES && !same_string(name, grade_names[grade]))
		grade++;
	return grade;
}

static bool parse_mark_word(struct baseline_entry *entry, char *value)
{
	struct marks *marks = &entry->marks;
	const char *name = strsep(&value, "=");
	u64 number;

	/* Where the output varies only the verdict is kept. No fixture has digest 0. */
	if (!value && same_string(name, "fails")) {
		append(&marks->items, (struct mark){ .grade = GRADE_WRONG });
		return true;
	}
	if (!value && same_string(name, "explained")) {
		entry->is_explained = true;
		return true;
	}
	if (!value) {
		marks->skipped = same_string(name, "skipped");
		return marks->skipped;
	}
	if (same_string(name, "fixture"))
		return parse_u64(value, 16, &marks->digest);
	if (same_string(name, "defects")) {
		entry->defects = value;
		return *value;
	}
	if (same_string(name, "ending")) {
		marks->ending = value;
		return *value;
	}
	if (same_string(name, "run")) {
		marks->run = grade_named(value);
		return marks->run != NR_GRADES;
	}
	if (grade_named(name) != NR_GRADES)
		return parse_items(marks, grade_named(name), value);
	if (!parse_u64(value, 10, &number) || number > MOST_ITEMS)
		return false;
	if (same_string(name, "extra"))
		marks->extras = (size_t)number;
	while (same_string(name, "items") && marks->items.count < number)
		append(&marks->items, (struct mark){ .grade = GRADE_RIGHT });
	return same_string(name, "extra") || same_string(name, "items");
}

/* Stored baselines may call the guests' test "pmus/listed/arm64" "pmus/listed.case/arm64". */
static char *current_name(char *test)
{
	char *suffix = test && starts_with(test, "pmus/") ? strstr(test, ".case/") : NULL;

	if (suffix)
		memmove(suffix, suffix + strlen(".case"), strlen(suffix + strlen(".case")) + 1);
	return test;
}

static int add_entry(struct baseline *b, struct statement *s, struct pp_error *error)
{
	struct baseline_entry *entry;

	append(&b->entries, (struct baseline_entry){ .test = current_name(next_word(&s->rest)) });
	entry = &b->entries.at[b->entries.count - 1];
	for (char *word; (word = next_word(&s->rest));) {
		const char *whole = must(arena_strdup(&b->arena, word));

		if (!parse_mark_word(entry, word))
			return statement_fail(s, error, "cannot make sense of \"%s\"", whole);
	}
	if (!entry->marks.skipped && !entry->marks.items.count)
		return statement_fail(s, error,
				      "expected a name, and then skipped, fails or items=N");
	return 0;
}

static int read_identity(struct identity *identity, struct statement *s, struct pp_error *error)
{
	const char *version = next_word(&s->rest);

	identity->arch = next_word(&s->rest);
	identity->unwinder = next_word(&s->rest);
	if (!identity->unwinder || !version_parse(version, &identity->version))
		return statement_fail(s, error, "expected a subject such as 6.1 x86_64 libunwind");
	return 0;
}

static int take(struct baseline *b, struct statement *s, struct pp_error *error)
{
	if (says(s, "subject"))
		return read_identity(&b->identity, s, error);
	if (says(s, "test"))
		return add_entry(b, s, error);
	if (says(s, "reason"))
		append(&b->reasons, (struct baseline_reason){ .text = s->rest });
	else if (says(s, "for") && b->reasons.count)
		words_add(&b->reasons.at[b->reasons.count - 1].tests, &b->arena, s->rest);
	else
		return statement_unknown(s, error);
	return 0;
}

static bool is_for_test(const void *entry, const void *name)
{
	return same_string(((const struct baseline_entry *)entry)->test, name);
}

static const struct baseline_entry *entry_named(const struct baseline *b, const char *name)
{
	return hash_find(&b->by_test, hash_bytes(0, name, strlen(name)), is_for_test, name);
}

/* Of two lines for one test, the first counts. */
static void index_entries(struct baseline *b)
{
	array_for_each(entry, &b->entries)
		if (!entry_named(b, entry->test))
			(void)must(hash_add(&b->by_test,
					    hash_bytes(0, entry->test, strlen(entry->test)),
					    entry));
}

int baseline_read(struct baseline *b, const char *path, struct pp_error *error)
{
	struct statements statements = { 0 };
	int result;

	*b = (struct baseline){ 0 };
	b->path = must(arena_strdup(&b->arena, path));
	result = statements_read(&statements, path, BASELINE_VERSION, &b->arena, error);
	b->version = statements.version;
	for (size_t i = 0; !result && i < statements.all.count; i++)
		result = take(b, &statements.all.at[i], error);
	array_free(&statements.all);
	if (!result)
		index_entries(b);
	if (!result && !b->identity.arch)
		return fail(error, "%s: not a baseline: it has no \"subject\" line", path);
	return result;
}

/* The version counts most, then the architecture. 0 is no fit at all. */
static u64 fitness(const struct identity *baseline, const struct identity *subject)
{
	u64 version = (u64)baseline->version.major << 32 | baseline->version.minor;

	if (version_compare(baseline->version, subject->version) > 0)
		return 0;
	return version << 2 | (u64)same_string(baseline->arch, subject->arch) << 1 |
	       same_string(baseline->unwinder, subject->unwinder);
}

int baseline_choose(struct baseline *best, const char *directory, const struct identity *identity,
		    struct pp_error *error)
{
	struct words paths = { 0 };
	struct arena arena = { 0 };
	u64 best_fitness = 0;
	int result = 0;

	*best = (struct baseline){ 0 };
	words_add_paths(&paths, &arena, directory, "*.baseline");
	for (size_t i = 0; !result && i < paths.all.count; i++) {
		struct baseline candidate, worse;

		result = baseline_read(&candidate, paths.all.at[i], error);
		worse = candidate;
		if (!result && fitness(&candidate.identity, identity) > best_fitness) {
			best_fitness = fitness(&candidate.identity, identity);
			worse = *best;
			*best = candidate;
		}
		baseline_free(&worse);
	}
	array_free(&paths.all);
	arena_free(&arena);
	return result;
}

void baseline_free(struct baseline *b)
{
	array_for_each(entry, &b->entries)
		array_free(&entry->marks.items);
	array_for_each(reason, &b->reasons)
		array_free(&reason->tests.all);
	array_free(&b->entries);
	array_free(&b->reasons);
	hash_free(&b->by_test);
	arena_free(&b->arena);
}

const struct baseline_entry *baseline_find(const struct baseline *b, const struct test *test)
{
	const struct baseline_entry *entry = entry_named(b, test->name);

	array_for_each(name, &test->former_names.all)
		entry = entry ? entry : entry_named(b, *name);
	return entry;
}

const char *baseline_reason(const struct baseline *b, const struct test *test)
{
	array_for_each(reason, &b->reasons) {
		bool matches = words_match(&reason->tests, test->name);

		array_for_each(name, &test->former_names.all)
			matches |= words_match(&reason->tests, *name);
		if (matches)
			return reason->text;
	}
	return NULL;
}

void baseline_print_start(struct text *out, const struct identity *identity,
			  const struct baseline *old)
{
	text_printf(out,
		    "# Written by perfproof check --save-baseline, which keeps the reasons.\n"
		    "version %d\nsubject %u.%u %s %s\n\n",
		    BASELINE_VERSION, identity->version.major, identity->version.minor,
		    identity->arch, identity->unwinder);
	array_for_each(reason, &old->reasons) {
		text_printf(out, "reason %s\n", reason->text);
		array_for_each(pattern, &reason->tests.all)
			text_printf(out, "for    %s\n", *pattern);
		text_putc(out, '\n');
	}
}

static void print_items(struct text *out, const struct marks *marks, enum grade grade)
{
	const struct mark *items = marks->items.at;
	bool any = false;

	for (size_t i = 0; i < marks->items.count; i++) {
		size_t first = i;

		if (items[i].grade != grade)
			continue;
		while (i + 1 < marks->items.count && items[i + 1].grade == grade &&
		       items[i + 1].reach == items[first].reach)
			i++;
		if (!any)
			text_printf(out, " %s=", grade_names[grade]);
		text_printf(out, "%s%zu", any ? "," : "", first + 1);
		if (i > first)
			text_printf(out, "-%zu", i + 1);
		if (items[first].reach)
			text_printf(out, ":%u", items[first].reach);
		any = true;
	}
}

void baseline_print_entry(struct text *out, const struct baseline_entry *entry)
{
	const struct marks *marks = &entry->marks;
	const char *test = entry->test;

	if (marks->skipped || marks_are_verdict_only(marks)) {
		text_printf(out, "test %s %s\n", test, marks->skipped ? "skipped" : "fails");
		return;
	}
	text_printf(out, "test %s fixture=%016" PRIx64 " items=%zu", test, marks->digest,
		    marks->items.count);
	if (marks->run != GRADE_RIGHT)
		text_printf(out, " run=%s", grade_names[marks->run]);
	if (marks->ending)
		text_printf(out, " ending=%s", marks->ending);
	if (marks->extras)
		text_printf(out, " extra=%zu", marks->extras);
	for (enum grade grade = GRADE_SHORT; grade < NR_GRADES; grade++)
		print_items(out, marks, grade);
	if (entry->defects)
		text_printf(out, " defects=%s", entry->defects);
	if (entry->is_explained)
		text_puts(out, " explained");
	text_putc(out, '\n');
}
