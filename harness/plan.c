// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/plan.h"

#include <fnmatch.h>

#include "harness/generate.h"

struct planner {
	struct plan *plan;
	const char *fixtures, *corpus;
	const struct selection *selection;
	struct pp_error *error;
};

bool name_selected(const struct words *patterns, const char *name)
{
	array_for_each(pattern, &patterns->all) {
		for (const char *part = name; part; part = strchr(part, '/')) {
			part += *part == '/';
			if (fnmatch(*pattern, part, FNM_LEADING_DIR) == 0 ||
			    (ends_with(*pattern, "/") && starts_with(part, *pattern)))
				return true;
		}
	}
	return !patterns->all.count;
}

static int add_test(struct planner *p, const struct test_case *c, const char *variant,
		    struct fixture fixture)
{
	const struct selection *s = p->selection;
	const char *name = format(&p->plan->arena, "%s/%s", c->name, variant);

	for (size_t i = p->plan->all_names.all.count;
	     i-- && starts_with(p->plan->all_names.all.at[i], c->name);)
		if (same_string(p->plan->all_names.all.at[i], name))
			return fail(p->error, "%s: two of its fixtures give the test %s", c->path,
				    name);
	append(&p->plan->all_names.all, name);
	if (!name_selected(&s->patterns, name))
		return 0;
	if (p->plan->selected++ % MAX(s->shards, 1) == MAX(s->shard, 1) - 1)
		append(&p->plan->tests, (struct test){ name, c, fixture });
	return 0;
}

/*
 * A machine's folder is named after its architecture, and perhaps a kind: "arm64", "arm64.etm".
 * A test is named after the architecture alone if its recording is the one that the case names
 * first.
 */
static int add_recorded(struct planner *p, const struct test_case *c, const char *pattern)
{
	struct arena *arena = &p->plan->arena;
	const char *usual = last_component(c->fixtures.all.at[0]);
	struct words manifests = { 0 };
	int result = 0;

	words_add_paths(&manifests, arena, p->fixtures, format(arena, "%s/manifest", pattern));
	if (!manifests.all.count && !c->in_guest)
		result = fail(p->error, "%s: no fixture in %s matches %s", c->path, p->fixtures,
			      pattern);
	for (size_t i = 0; !result && i < manifests.all.count; i++) {
		const char *path = manifests.all.at[i];
		struct fixture f = { FIXTURE_RECORDED };
		const char *recording;

		f.directory = format(arena, "%.*s", directory_length(path) - 1, path);
		f.name = f.directory + strlen(p->fixtures) + 1;
		f.column = format(arena, "%.*s", (int)strcspn(f.name, "./"), f.name);
		f.recording = format(arena, "%s/perf.data", f.directory);
		f.machine =
			format(arena, "%s/%.*s", p->fixtures, (int)strcspn(f.name, "/"), f.name);
		recording = last_component(f.name);
		result = add_test(p, c,
				  same_string(recording, usual) ?
					  f.column :
					  format(arena, "%s-%s", f.column, recording),
				  f);
	}
	array_free(&manifests.all);
	return result;
}

/* INDEX.tsv has a line of headings, then a file's path and its number of samples on each line. */
static int add_corpus(struct planner *p, const struct test_case *c)
{
	struct arena *arena = &p->plan->arena;
	struct lines lines;
	int result = lines_open(&lines, format(arena, "%s/INDEX.tsv", p->corpus), p->error);

	if (!result)
		lines_next_statement(&lines);
	for (char *line; !result && (line = lines_next_statement(&lines));) {
		struct fixture f = { FIXTURE_CORPUS, format(arena, "%s", strsep(&line, "\t")),
				     "corpus" };
		char *variant = make_printable(format(arena, "%s", f.name));

		for (char *odd = variant; (odd = strpbrk(odd, " #"));)
			*odd = '_';
		f.recording = format(arena, "%s/%s", p->corpus, f.name);
		result = parse_u64(strsep(&line, "\t"), 10, &f.samples) ?
				 add_test(p, c, variant, f) :
				 lines_fail(&lines, p->error, "expected a path, a tab and a count");
	}
	lines_close(&lines);
	return result;
}

static int add_case(struct planner *p, const char *path)
{
	struct arena *arena = &p->plan->arena;
	struct test_case *c = must(arena_alloc(arena, sizeof(*c)));
	int result = case_read(c, path, arena, p->error);

	append(&p->plan->cases, c);
	for (size_t i = 0; !result && i < c->fixtures.all.count; i++) {
		const char *word = c->fixtures.all.at[i];
		struct fixture generated = { FIXTURE_GENERATED, word, word };

		if (c->machine)
			generated.machine = format(arena, "%s/%s", p->fixtures, c->machine);
		if (is_form(word))
			result = add_test(p, c, word, generated);
		else if (same_string(word, "corpus"))
			result = p->corpus ? add_corpus(p, c) : 0;
		else
			result = add_recorded(p, c, word);
	}
	return result;
}

int plan_make(struct plan *plan, const char *share, const char *corpus,
	      const struct selection *selection, struct pp_error *error)
{
	struct planner p = { plan, NULL, corpus, selection, error };
	struct words paths = { 0 };
	int result = 0;

	*plan = (struct plan){ 0 };
	p.fixtures = format(&plan->arena, "%s/fixtures", share);
	words_add_paths(&paths, &plan->arena, share, "tests/*/*.case");
	if (!paths.all.count)
		result = fail(error, "%s/tests has no cases; run make", share);
	for (size_t i = 0; !result && i < paths.all.count; i++)
		result = add_case(&p, paths.all.at[i]);
	array_free(&paths.all);
	return result;
}

bool plan_needs_corpus(const struct plan *plan, const char *name)
{
	array_for_each(c, &plan->cases)
		if (words_contain(&(*c)->fixtures, "corpus") && starts_with(name, (*c)->name) &&
		    name[strlen((*c)->name)] == '/')
			return true;
	return false;
}

void plan_free(struct plan *plan)
{
	array_for_each(c, &plan->cases)
		case_free(*c);
	array_free(&plan->cases);
	array_free(&plan->tests);
	array_free(&plan->all_names.all);
	arena_free(&plan->arena);
}
