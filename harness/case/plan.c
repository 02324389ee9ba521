// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/case/plan.h"

#include "harness/scenario/generate.h"

struct planner {
	struct plan *plan;
	const char *tests, *fixtures, *corpus;
	const struct selection *selection;
	struct pp_error *error;
};

bool test_selected(const struct words *patterns, const struct test *test)
{
	array_for_each(name, &test->former_names.all)
		if (name_selected(patterns, *name))
			return true;
	return name_selected(patterns, test->name);
}

static bool is_name(const void *known, const void *name)
{
	return same_string(known, name);
}

bool plan_has_test(const struct plan *plan, const char *name)
{
	return hash_find(&plan->known_names, hash_bytes(0, name, strlen(name)), is_name, name);
}

static void know_name(struct plan *plan, const char *name)
{
	(void)must(hash_add(&plan->known_names, hash_bytes(0, name, strlen(name)), (void *)name));
}

static int add_test(struct planner *p, const struct test_case *c, const char *variant,
		    struct fixture fixture)
{
	const struct selection *s = p->selection;
	struct plan *plan = p->plan;
	struct test test = { .name = format(&plan->arena, "%s/%s", c->name, variant),
			     .c = c,
			     .fixture = fixture };

	for (size_t i = plan->all_tests.count; i-- && plan->all_tests.at[i].c == c;)
		if (same_string(plan->all_tests.at[i].name, test.name))
			return fail(p->error, "%s: two of its fixtures give the test %s", c->path,
				    test.name);
	renamings_of(&plan->renamings, c->name, variant, &test.former_names, &plan->arena);
	append(&plan->all_tests, test);
	know_name(plan, test.name);
	array_for_each(name, &test.former_names.all)
		know_name(plan, *name);
	if (!test_selected(&s->patterns, &test) || !test_selected(&s->also, &test))
		return 0;
	if (plan->selected++ % MAX(s->shards, 1) == MAX(s->shard, 1) - 1)
		append(&plan->tests, test);
	return 0;
}

struct fixture recorded_fixture(const char *fixtures, const char *name, struct arena *arena)
{
	return (struct fixture){
		.kind = FIXTURE_RECORDED,
		.name = name,
		.column = format(arena, "%.*s", (int)strcspn(name, "./"), name),
		.directory = format(arena, "%s/%s", fixtures, name),
		.recording = format(arena, "%s/%s/perf.data", fixtures, name),
		.machine = format(arena, "%s/%.*s", fixtures, (int)strcspn(name, "/"), name),
	};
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
		const char *directory = format(arena, "%.*s", directory_length(path) - 1, path);
		const struct fixture f =
			recorded_fixture(p->fixtures, directory + strlen(p->fixtures) + 1, arena);
		const char *recording = last_component(f.name);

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
		struct fixture f = { .kind = FIXTURE_CORPUS,
				     .name = format(arena, "%s", strsep(&line, "\t")),
				     .column = "corpus" };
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
	const char *below = path + strlen(p->tests) + 1;
	const char *name = format(arena, "%.*s", (int)(strlen(below) - strlen(".case")), below);
	int result = case_read(c, name, path, arena, p->error);

	append(&p->plan->cases, c);
	for (size_t i = 0; !result && i < c->fixtures.all.count; i++) {
		const char *word = c->fixtures.all.at[i];
		struct fixture generated = { .kind = FIXTURE_GENERATED,
					     .name = word,
					     .column = word };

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
	struct planner p = {
		.plan = plan, .corpus = corpus, .selection = selection, .error = error
	};
	struct words paths = { 0 };
	int result;

	*plan = (struct plan){ 0 };
	p.tests = format(&plan->arena, "%s/tests", share);
	p.fixtures = format(&plan->arena, "%s/fixtures", share);
	words_add_paths(&paths, &plan->arena, p.tests, "*/*.case");
	words_add_paths(&paths, &plan->arena, p.tests, "*/*/*.case");
	words_sort(&paths);
	result = renamings_read(&plan->renamings, format(&plan->arena, "%s/former-names", p.tests),
				&plan->arena, error);
	if (!paths.all.count)
		result = fail(error, "%s/tests has no cases; run make", share);
	for (size_t i = 0; !result && i < paths.all.count; i++)
		if (add_case(&p, paths.all.at[i]) < 0 && !plan->mistake)
			plan->mistake = must(arena_strdup(&plan->arena, error->message));
	array_free(&paths.all);
	if (!result && plan->mistake && !plan->selected)
		return fail(error, "%s", plan->mistake);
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
	array_for_each(test, &plan->all_tests)
		array_free(&test->former_names.all);
	array_free(&plan->all_tests);
	hash_free(&plan->known_names);
	renamings_free(&plan->renamings);
	arena_free(&plan->arena);
}
