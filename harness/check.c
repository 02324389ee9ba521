// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/check.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/thread.h"
#include "base/workers.h"
#include "harness/golden.h"
#include "harness/results.h"

struct check {
	const struct check_options *options;
	const char *share;
	char *scratch;
	struct plan plan;
	struct subject subject;
	struct baseline baseline;
	struct words required, vanished;
	struct trial *trials;
	struct results results;
	bool keep_scratch;
	struct arena arena;
	struct pp_error *error;
};

/* In a build it is beside the program; installed, it is where a program's data are. */
static int find_share(struct check *c)
{
	static const char *const places[] = { "share", "../share/perfproof" };
	const char *self = own_path(&c->arena);
	char *here = getcwd(NULL, 0);

	c->share = c->options->share;
	for (size_t i = 0; self && !c->share && i < ARRAY_SIZE(places); i++) {
		const char *path = path_beside(&c->arena, self, places[i]);

		if (access(format(&c->arena, "%s/tests", path), F_OK) == 0)
			c->share = path;
	}
	/* Commands that reproduce a failure are easier to read with short paths. */
	if (c->share && here && starts_with(c->share, here) && c->share[strlen(here)] == '/')
		c->share += strlen(here) + 1;
	free(here);
	return c->share ? 0 :
			  fail(c->error, "cannot find the tests; run make, or give --share DIR");
}

static int read_required(struct check *c)
{
	char *list = c->options->required ? format(&c->arena, "%s", c->options->required) : NULL;

	while (list) {
		const char *suite = strsep(&list, ","), *prefix = format(&c->arena, "%s/", suite);
		bool exists = false;

		array_for_each(test_case, &c->plan.cases)
			exists |= starts_with((*test_case)->name, prefix);
		if (!exists)
			return fail(c->error, "--require: there is no suite \"%s\"", suite);
		append(&c->required.all, format(&c->arena, "%s*", prefix));
	}
	return 0;
}

static int load_baseline(struct check *c)
{
	const char *given = c->options->baseline;

	if (given)
		return same_string(given, "none") ? 0 :
						    baseline_read(&c->baseline, given, c->error);
	if (c->subject.is_perfproof || !c->subject.version)
		return 0;
	return baseline_choose(&c->baseline, format(&c->arena, "%s/baselines", c->share),
			       &c->subject.identity, c->error);
}

/* The corpus is not part of perfproof, so a baseline that has its tests does not need them. */
static bool has_vanished(const struct check *c, const char *test)
{
	return name_selected(&c->options->selection.patterns, test) &&
	       !words_contain(&c->plan.all_names, test) &&
	       (c->options->corpus || !plan_needs_corpus(&c->plan, test));
}

static void find_vanished(struct check *c)
{
	array_for_each(entry, &c->baseline.entries)
		if (c->options->selection.shard <= 1 && has_vanished(c, entry->test))
			append(&c->vanished.all, entry->test);
}

static void note_mistakes(struct check *c)
{
	array_for_each(pattern, &c->options->selection.patterns.all) {
		const struct words one = { .all = { .at = pattern, .count = 1 } };
		bool matches = false;

		array_for_each(name, &c->plan.all_names.all)
			matches |= name_selected(&one, *name);
		if (!matches)
			results_note(&c->results, "no test matches %s", *pattern);
	}
	array_for_each(test_case, &c->plan.cases) {
		const struct statement *idle = case_idle_statement(*test_case);

		if (idle)
			results_note(&c->results, "%s:%u: this oracle does not read \"%s\"",
				     idle->path, idle->line, idle->keyword);
	}
}

static void introduce(struct check *c)
{
	const struct identity *is = &c->subject.identity, *was = &c->baseline.identity;

	results_note(&c->results, "subject: %s (%s)",
		     c->subject.given ? c->subject.given : "perfproof",
		     c->subject.version ? c->subject.version : "it gives no version");
	if (!c->baseline.path) {
		if (!c->subject.is_perfproof)
			results_note(&c->results,
				     "baseline: none, so every fault counts as a failure");
		return;
	}
	results_note(&c->results, "baseline: %s", c->baseline.path);
	if (!c->options->baseline &&
	    (is->major != was->major || is->minor != was->minor ||
	     !same_string(is->arch, was->arch) || !same_string(is->unwinder, was->unwinder)))
		results_note(
			&c->results,
			"there is none for perf %u.%u on %s with %s; this is the nearest older one",
			is->major, is->minor, is->arch, is->unwinder);
}

static void rule_on(const struct check *c, struct result *r)
{
	const struct marks *now = &r->outcome->marks,
			   *before = baseline_marks(&c->baseline, r->name);

	r->in_baseline = before;
	if (before && !r->outcome->broken)
		r->change = marks_compare(before, now);
	if (r->outcome->broken) {
		r->standing = BROKEN;
	} else if (now->skipped) {
		r->reason = r->change.worse ? "it was skipped, and in the baseline it ran" :
					      "it was skipped, and its suite is required";
		r->standing = r->change.worse || words_match(&c->required, r->name) ? FAILED :
										      SKIPPED;
	} else if (marks_pass(now) && !r->change.worse) {
		r->standing = PASSED;
	} else {
		r->reason = baseline_reason(&c->baseline, r->name);
		if (!r->reason)
			r->reason = "as in the baseline";
		r->standing = before && !r->change.worse ? KNOWN_FAULT : FAILED;
	}
}

static void add_option(struct command *command, const char *name, const char *value)
{
	if (value) {
		append(&command->words.all, name);
		append(&command->words.all, value);
	}
}

/* For a test whose recording is not kept. */
static const char *command_to_repeat(struct check *c, const char *test)
{
	const struct check_options *o = c->options;
	struct command command = { 0 };
	struct text line = { 0 };

	words_add(&command.words, &c->arena,
		  o->in_guest ? "perfproof check --guest" : "perfproof check");
	add_option(&command, "--perf", o->subject);
	add_option(&command, "--share", o->share);
	add_option(&command, "--corpus", o->corpus);
	add_option(&command, "--baseline", "none");
	append(&command.words.all, test);
	command_print(&line, &command, 0);
	command_free(&command);
	return keep_text(&c->arena, &line);
}

static void tell(struct check *c, const struct trial *t)
{
	struct result r = { t->test->name, t->test->fixture.column, &t->outcome,
			    .change.first_worse = SIZE_MAX, .command = t->outcome.command };
	bool keep;

	if (c->options->update_golden)
		return;
	rule_on(c, &r);
	keep = c->options->keep || (r.standing == FAILED && t->outcome.uses_scratch);
	c->keep_scratch |= keep;
	if (!keep && t->outcome.uses_scratch)
		r.command = command_to_repeat(c, r.name);
	if (!keep)
		remove_tree(t->scratch);
	results_add(&c->results, &r);
}

static void work(void *context, void *trial)
{
	(void)context;
	if (!stop_signal)
		trial_run(trial);
}

static void run_trials(struct check *c)
{
	unsigned int jobs = c->options->jobs ? c->options->jobs : cpus_available();
	size_t count = c->plan.tests.count;
	struct workers *workers = must(workers_start(jobs, count + 1, work, NULL));

	c->trials = must(arena_array(&c->arena, count, sizeof(*c->trials)));
	for (size_t i = 0; i < count; i++) {
		c->trials[i] = (struct trial){ &c->plan.tests.at[i], &c->subject,
					       c->options->in_guest,
					       format(&c->arena, "%s/%zu", c->scratch, i + 1) };
		workers_give(workers, &c->trials[i]);
	}
	for (const struct trial *done; (done = workers_take(workers));) {
		if (c->results.write_error && !stop_signal)
			stop_signal = SIGPIPE;
		if (!stop_signal)
			tell(c, done);
	}
	workers_stop(workers);
}

/* A test that did not run keeps its line in @old, and so does one that "fails" and still does. */
static void print_entries(const struct check *c, const struct baseline *old, struct text *out)
{
	const struct trial *next = c->trials, *end = next + c->plan.tests.count;

	array_for_each(name, &c->plan.all_names.all) {
		const struct marks *marks = baseline_marks(old, *name);

		if (next < end && next->test->name == *name) {
			const struct marks *now = &next++->outcome.marks;

			if (!marks || !marks_are_verdict_only(marks) || now->skipped ||
			    marks_pass(now))
				marks = now;
		}
		if (marks)
			baseline_print_entry(out, *name, marks);
	}
	array_for_each(entry, &old->entries)
		if (!words_contain(&c->plan.all_names, entry->test) &&
		    !has_vanished(c, entry->test))
			baseline_print_entry(out, entry->test, &entry->marks);
}

/* The reasons are those of the file that is replaced, or else of the baseline in use. */
static int save_baseline(struct check *c)
{
	const char *path = c->options->save_baseline;
	struct baseline old = { 0 };
	struct text text = { 0 };
	struct stat st;
	int result = 0;

	if (stat(path, &st) == 0 && S_ISREG(st.st_mode) && st.st_size)
		result = baseline_read(&old, path, c->error);
	baseline_print_start(&text, &c->subject.identity, old.path ? &old : &c->baseline);
	print_entries(c, &old, &text);
	if (!result)
		result = file_write(path, &text, c->error);
	text_free(&text);
	baseline_free(&old);
	return result;
}

static int write_reports(struct check *c)
{
	struct text text = { 0 };
	int result = 0;

	if (c->options->junit) {
		results_print_junit(&text, &c->results);
		result = file_write(c->options->junit, &text, c->error);
	}
	if (c->options->html && !result) {
		results_print_html(&text, &c->results);
		result = file_write(c->options->html, &text, c->error);
	}
	text_free(&text);
	return result;
}

static enum check_result conclude(struct check *c)
{
	const size_t *counts = c->results.counts;

	array_for_each(name, &c->vanished.all)
		results_add(&c->results,
			    &(struct result){
				    *name, "missing", NULL, FAILED,
				    .reason = "it is in the baseline, and no longer exists" });
	if (c->options->keep)
		results_note(&c->results, "the recordings are kept in %s", c->scratch);
	results_finish(&c->results);
	if (write_reports(c) < 0)
		return CHECK_COULD_NOT_RUN;
	if (counts[BROKEN]) {
		(void)fail(c->error, "the harness could not run %zu of the tests", counts[BROKEN]);
		return CHECK_COULD_NOT_RUN;
	}
	if (c->options->save_baseline && save_baseline(c) < 0)
		return CHECK_COULD_NOT_RUN;
	if (counts[FAILED])
		return CHECK_FAILED;
	return counts[SKIPPED] && counts[SKIPPED] == c->results.told ? CHECK_ALL_SKIPPED :
								       CHECK_PASSED;
}

static enum check_result judge_subject(struct check *c)
{
	const struct check_options *o = c->options;
	int refused;

	catch_stop_signals();
	c->scratch = make_scratch_folder(&c->arena, c->error);
	if (!c->scratch || read_required(c) < 0 ||
	    subject_probe(&c->subject, o->subject, c->scratch, o->seconds, c->error) < 0 ||
	    load_baseline(c) < 0)
		return CHECK_COULD_NOT_RUN;
	if (!o->update_golden) {
		find_vanished(c);
		results_start(&c->results, stdout, isatty(STDOUT_FILENO),
			      c->plan.tests.count + c->vanished.all.count);
		introduce(c);
		note_mistakes(c);
	}
	run_trials(c);
	if (stop_signal)
		return CHECK_FAILED;
	if (!o->update_golden)
		return conclude(c);
	refused = golden_update(c->trials, c->plan.tests.count, stdout, c->error);
	return refused < 0 ? CHECK_COULD_NOT_RUN : refused ? CHECK_FAILED : CHECK_PASSED;
}

static enum check_result plan_and_run(struct check *c)
{
	const struct check_options *o = c->options;

	if (find_share(c) < 0 ||
	    plan_make(&c->plan, c->share, o->corpus, &o->selection, c->error) < 0)
		return CHECK_COULD_NOT_RUN;
	if (!c->plan.selected) {
		(void)fail(c->error, "no test matches; perfproof check --list names them");
		return CHECK_COULD_NOT_RUN;
	}
	if (!o->list)
		return judge_subject(c);
	array_for_each(test, &c->plan.tests)
		puts(test->name);
	return CHECK_PASSED;
}

enum check_result check_run(const struct check_options *options, struct pp_error *error)
{
	struct check c = { options, .error = error };
	enum check_result result = plan_and_run(&c);

	if (c.scratch && (!c.keep_scratch || stop_signal))
		remove_tree(c.scratch);
	if (c.results.write_error && c.results.write_error != EPIPE) {
		(void)fail(error, "cannot write the results: %s", strerror(c.results.write_error));
		result = CHECK_COULD_NOT_RUN;
		stop_signal = 0;
		clearerr(stdout);
	}
	for (size_t i = 0; c.trials && i < c.plan.tests.count; i++)
		outcome_free(&c.trials[i].outcome);
	results_free(&c.results);
	baseline_free(&c.baseline);
	subject_free(&c.subject);
	plan_free(&c.plan);
	array_free(&c.required.all);
	array_free(&c.vanished.all);
	arena_free(&c.arena);
	if (stop_signal) {
		signal(stop_signal, SIG_DFL);
		raise(stop_signal);
	}
	return result;
}
