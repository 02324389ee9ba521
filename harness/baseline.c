// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/baseline.h"

#include "harness/statements.h"

enum { MOST_ITEMS = 1 << 26 };

/* "3-9,12:4" is the items 3 to 9, and the item 12 with a reach of 4. */
static bool parse_items(struct marks *marks, enum verdict verdict, char *list)
{
	while (list) {
		char *reach = strsep(&list, ","), *range = strsep(&reach, ":");
		u64 from, to, frames = 0;

		if (!parse_range(range, &from, &to) || !from || from > to ||
		    to > marks->items.count || (reach && !parse_u64(reach, 10, &frames)))
			return false;
		while (from <= to)
			marks->items.at[from++ - 1] =
				(struct mark){ verdict, (unsigned int)frames };
	}
	return true;
}

static enum verdict verdict_named(const char *name)
{
	enum verdict verdict = RIGHT;

	while (verdict < NR_VERDICTS && !same_string(name, verdict_names[verdict]))
		verdict++;
	return verdict;
}

static bool parse_mark_word(struct marks *marks, char *value)
{
	const char *name = strsep(&value, "=");
	u64 number;

	/* Where the output varies only the verdict is kept. No fixture has digest 0. */
	if (!value && same_string(name, "fails")) {
		append(&marks->items, (struct mark){ WRONG });
		return true;
	}
	if (!value) {
		marks->skipped = same_string(name, "skipped");
		return marks->skipped;
	}
	if (same_string(name, "fixture"))
		return parse_u64(value, 16, &marks->digest);
	if (same_string(name, "run")) {
		marks->run = verdict_named(value);
		return marks->run != NR_VERDICTS;
	}
	if (verdict_named(name) != NR_VERDICTS)
		return parse_items(marks, verdict_named(name), value);
	if (!parse_u64(value, 10, &number) || number > MOST_ITEMS)
		return false;
	if (same_string(name, "extra"))
		marks->extras = (size_t)number;
	while (same_string(name, "items") && marks->items.count < number)
		append(&marks->items, (struct mark){ RIGHT });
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

	append(&b->entries, (struct baseline_entry){ current_name(next_word(&s->rest)) });
	entry = &b->entries.at[b->entries.count - 1];
	for (char *word; (word = next_word(&s->rest));) {
		const char *whole = must(arena_strdup(&b->arena, word));

		if (!parse_mark_word(&entry->marks, word))
			return statement_fail(s, error, "cannot make sense of \"%s\"", whole);
	}
	if (!entry->marks.skipped && !entry->marks.items.count)
		return statement_fail(s, error,
				      "expected a name, and then skipped, fails or items=N");
	return 0;
}

static int read_identity(struct identity *identity, struct statement *s, struct pp_error *error)
{
	char *minor = next_word(&s->rest);
	u64 major_number, minor_number;

	identity->arch = next_word(&s->rest);
	identity->unwinder = next_word(&s->rest);
	if (!identity->unwinder || !parse_u64(strsep(&minor, "."), 10, &major_number) ||
	    !parse_u64(minor, 10, &minor_number))
		return statement_fail(s, error, "expected a subject such as 6.1 x86_64 libunwind");
	identity->major = (unsigned int)major_number;
	identity->minor = (unsigned int)minor_number;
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

int baseline_read(struct baseline *b, const char *path, struct pp_error *error)
{
	struct statements statements = { 0 };
	int result;

	*b = (struct baseline){ 0 };
	b->path = must(arena_strdup(&b->arena, path));
	result = statements_read(&statements, path, BASELINE_VERSION, &b->arena, error);
	for (size_t i = 0; !result && i < statements.all.count; i++)
		result = take(b, &statements.all.at[i], error);
	array_free(&statements.all);
	if (!result && !b->identity.arch)
		return fail(error, "%s: not a baseline: it has no \"subject\" line", path);
	return result;
}

/* The version counts most, then the architecture. 0 is no fit at all. */
static u64 fitness(const struct identity *baseline, const struct identity *subject)
{
	u64 version = (u64)baseline->major << 32 | baseline->minor;

	if (version > ((u64)subject->major << 32 | subject->minor))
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
	arena_free(&b->arena);
}

const struct marks *baseline_marks(const struct baseline *b, const char *test)
{
	array_for_each(entry, &b->entries)
		if (same_string(entry->test, test))
			return &entry->marks;
	return NULL;
}

const char *baseline_reason(const struct baseline *b, const char *test)
{
	array_for_each(reason, &b->reasons)
		if (words_match(&reason->tests, test))
			return reason->text;
	return NULL;
}

void baseline_print_start(struct text *out, const struct identity *identity,
			  const struct baseline *old)
{
	text_printf(out,
		    "# Written by perfproof check --save-baseline, which keeps the reasons.\n"
		    "version %d\nsubject %u.%u %s %s\n\n",
		    BASELINE_VERSION, identity->major, identity->minor, identity->arch,
		    identity->unwinder);
	array_for_each(reason, &old->reasons) {
		text_printf(out, "reason %s\n", reason->text);
		array_for_each(pattern, &reason->tests.all)
			text_printf(out, "for    %s\n", *pattern);
		text_putc(out, '\n');
	}
}

static void print_items(struct text *out, const struct marks *marks, enum verdict verdict)
{
	const struct mark *items = marks->items.at;
	bool any = false;

	for (size_t i = 0; i < marks->items.count; i++) {
		size_t first = i;

		if (items[i].verdict != verdict)
			continue;
		while (i + 1 < marks->items.count && items[i + 1].verdict == verdict &&
		       items[i + 1].reach == items[first].reach)
			i++;
		if (!any)
			text_printf(out, " %s=", verdict_names[verdict]);
		text_printf(out, "%s%zu", any ? "," : "", first + 1);
		if (i > first)
			text_printf(out, "-%zu", i + 1);
		if (items[first].reach)
			text_printf(out, ":%u", items[first].reach);
		any = true;
	}
}

/* As a "fails" line is read. */
bool marks_are_verdict_only(const struct marks *marks)
{
	return !marks->digest && marks->items.count == 1 && marks->items.at[0].verdict == WRONG;
}

void baseline_print_entry(struct text *out, const char *test, const struct marks *marks)
{
	if (marks->skipped || marks_are_verdict_only(marks)) {
		text_printf(out, "test %s %s\n", test, marks->skipped ? "skipped" : "fails");
		return;
	}
	text_printf(out, "test %s fixture=%016" PRIx64 " items=%zu", test, marks->digest,
		    marks->items.count);
	if (marks->run != RIGHT)
		text_printf(out, " run=%s", verdict_names[marks->run]);
	if (marks->extras)
		text_printf(out, " extra=%zu", marks->extras);
	for (enum verdict verdict = SHORT; verdict < NR_VERDICTS; verdict++)
		print_items(out, marks, verdict);
	text_putc(out, '\n');
}

static void note_order(struct change *change, int order)
{
	change->worse |= order > 0;
	change->better |= order < 0;
}

struct change marks_compare(const struct marks *before, const struct marks *now)
{
	struct change change = { .first_worse = SIZE_MAX };

	if (before->skipped || now->skipped) {
		change.worse = now->skipped ? !before->skipped : !marks_pass(now);
		return change;
	}
	if (before->digest != now->digest) {
		note_order(&change, marks_pass(before) - marks_pass(now));
		return change;
	}
	note_order(&change, COMPARE(now->run, before->run));
	note_order(&change, COMPARE(now->extras, before->extras));
	/* The items of a parity test come from the subject's own second run, so they can be fewer.
	 */
	if (now->items.count != before->items.count) {
		note_order(&change, COMPARE(marks_count(before, RIGHT), marks_count(now, RIGHT)));
		change.worse |= marks_pass(before) && !marks_pass(now);
		return change;
	}
	for (size_t i = now->items.count; i--;) {
		const struct mark *a = &now->items.at[i], *b = &before->items.at[i];
		int order = a->verdict != b->verdict ? COMPARE(a->verdict, b->verdict) :
						       COMPARE(b->reach, a->reach);

		note_order(&change, order);
		if (order > 0)
			change.first_worse = i;
	}
	return change;
}
