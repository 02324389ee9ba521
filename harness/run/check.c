// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/run/check.h"

#include <errno.h>
#include <unistd.h>

#include "base/file.h"
#include "base/thread.h"
#include "base/workers.h"
#include "harness/results/formats.h"
#include "harness/run/golden.h"
#include "harness/run/save.h"
#include "util/orphans.h"

struct check {
	const struct check_options *options;
	const char *share, *own_share; /* the second may be NULL */
	char *scratch;
	bool keeps_scratch;
	struct selection selection;
	struct plan plan;
	struct catalogue catalogue;
	struct baseline baseline;
	struct words required, vanished;
	struct test_context context;
	struct test_run *runs;
	struct results results;
	struct arena arena;
	struct pp_error *error;
};

/* Every path that a subject gets is absolute: perf changes folder when it enters a namespace. */
static int find_share(struct check *c)
{
	const char *given = c->options->share;

	c->own_share = find_own_share(&c->arena);
	c->share = given ? absolute_path(&c->arena, given) : c->own_share;
	return c->share ? 0 :
			  fail(c->error, "cannot find the tests; run make, or give --share DIR");
}

/* Somebody's own tests need not bring a catalogue. */
static int read_catalogue(struct check *c)
{
	const char *directory = format(&c->arena, "%s/defects", c->share);
	const struct defect *defect;

	if (access(directory, F_OK) != 0 && c->own_share)
		directory = format(&c->arena, "%s/defects", c->own_share);
	if (catalogue_read(&c->catalogue, directory, c->error) < 0)
		return -1;
	if (!c->options->defect)
		return 0;
	defect = catalogue_find(&c->catalogue, c->options->defect);
	if (!defect)
		return fail(c->error, "--defect: there is no \"%s\"; perfproof defects lists them",
			    c->options->defect);
	c->selection.also = defect->tests;
	return 0;
}

/* The other cases are still run, but the result is no pass, and nothing is saved. */
static bool has_unreadable_case(struct check *c)
{
	return c->plan.mistake && fail(c->error, "%s", c->plan.mistake) < 0;
}

static int check_patterns(struct check *c)
{
	array_for_each(pattern, &c->selection.patterns.all) {
		const struct words one = { .all = { .at = pattern, .count = 1 } };
		bool matches = false;

		array_for_each(test, &c->plan.all_tests)
			matches = matches || test_selected(&one, test);
		array_for_each(entry, &c->baseline.entries)
			matches = matches || name_selected(&one, entry->test);
		if (!matches && has_unreadable_case(c))
			return -1;
		if (!matches)
			return fail(c->error,
				    "no test matches %s; perfproof check --list names them",
				    *pattern);
	}
	if (!c->plan.selected)
		return fail(c->error, "no test matches; perfproof check --list names them");
	return 0;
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

/* NULL, with @error set, if it cannot be started. */
static struct prober *open_subject(struct check *c, const char *command, struct pp_error *error)
{
	struct subject *subject = must(arena_alloc(&c->arena, sizeof(*subject)));
	struct prober *prober = must(arena_alloc(&c->arena, sizeof(*prober)));
	const char *fixtures = c->own_share ? format(&c->arena, "%s/fixtures", c->own_share) : NULL;

	if (subject_open(subject, command, c->scratch, c->options->seconds, error) < 0) {
		subject_free(subject);
		return NULL;
	}
	prober_start(prober, subject, c->scratch, fixtures);
	return prober;
}

static void close_subject(struct prober *prober)
{
	if (!prober)
		return;
	subject_free(prober->subject);
	prober_free(prober);
}

static void open_subjects_of_cases(struct check *c)
{
	struct words tried = { 0 };
	struct pp_error ignored;

	array_for_each(test, &c->plan.tests) {
		const char *command = test->c->subject;
		struct prober *prober;

		if (!command || words_contain(&tried, command))
			continue;
		append(&tried.all, command);
		prober = open_subject(c, command, &ignored);
		if (prober)
			append(&c->context.others, prober);
	}
	array_free(&tried.all);
}

static int read_given_baseline(struct check *c)
{
	const char *given = c->options->baseline;

	c->context.policy.known_defects_fail = given && same_string(given, "none");
	if (!given || c->context.policy.known_defects_fail)
		return 0;
	return baseline_read(&c->baseline, given, c->error);
}

/* perfproof ships no baselines, but a folder of somebody's own tests may. */
static int choose_baseline(struct check *c)
{
	const struct identity *subject = &c->context.prober->subject->identity;

	if (c->options->baseline || !subject->is_perf)
		return 0;
	return baseline_choose(&c->baseline, format(&c->arena, "%s/baselines", c->share), subject,
			       c->error);
}

static struct saving saving_of(const struct check *c)
{
	return (struct saving){
		.path = c->options->save_baseline,
		.subject = &c->context.prober->subject->identity,
		.in_use = &c->baseline,
		.plan = &c->plan,
		.runs = c->runs,
		.selection = &c->selection,
		.has_corpus = c->options->corpus,
	};
}

static void find_vanished(struct check *c)
{
	const struct saving saving = saving_of(c);

	array_for_each(entry, &c->baseline.entries)
		if (c->selection.shard <= 1 && has_vanished(&saving, entry->test))
			append(&c->vanished.all, entry->test);
}

static void add_option(struct command *command, const char *name, const char *value)
{
	if (value) {
		append(&command->words.all, name);
		append(&command->words.all, value);
	}
}

/* The start of a command that runs a test again, and shows all that is wrong with it. */
static const char *command_to_repeat(struct check *c)
{
	const struct check_options *o = c->options;
	struct command command = { 0 };
	struct text line = { 0 };

	add_option(&command, program_invocation_name, "check");
	if (o->in_guest)
		append(&command.words.all, "--guest");
	add_option(&command, "--perf", o->subject);
	add_option(&command, "--share", o->share);
	add_option(&command, "--corpus", o->corpus);
	add_option(&command, "--baseline", "none");
	command_print(&line, &command, 0);
	command_free(&command);
	return keep_text(&c->arena, &line);
}

static void introduce(struct check *c)
{
	const struct subject *subject = c->context.prober->subject;
	struct results *results = &c->results;

	results->catalogue = &c->catalogue;
	results->check_command = command_to_repeat(c);
	results_start(results, stdout, isatty(STDOUT_FILENO),
		      c->plan.tests.count + c->vanished.all.count);
	results_note(results, "subject: %s", subject_describe(subject, &c->arena));
	if (subject->identity.is_perf)
		results_note(results, "architecture: %s, unwinder: %s", subject->identity.arch,
			     subject->identity.unwinder);
	if (c->baseline.path)
		results_note(results, "baseline: %s", c->baseline.path);
	else if (c->context.policy.known_defects_fail)
		results_note(results, "baseline: none, so a known defect fails the run too");
	array_for_each(test_case, &c->plan.cases) {
		const struct statement *idle = case_idle_statement(*test_case);
		const char *no_value = case_why_no_value(*test_case);

		if (no_value)
			results_note(results, "warning: %s: %s", (*test_case)->path, no_value);
		if (idle)
			results_note(results, "%s:%u: this oracle does not read \"%s\"", idle->path,
				     idle->line, idle->keyword);
	}
}

/* The recording of a failure is kept, so that its bare command works. */
static void tell(struct check *c, struct test_run *run)
{
	struct test_result *result = &run->result;
	bool keeps = c->options->keep || (result->fails && result->uses_scratch);

	if (c->options->update_golden)
		return;
	c->keeps_scratch |= keeps;
	if (!keeps && result->uses_scratch)
		result->command = results_command_for(&c->results, result->name);
	if (!keeps)
		remove_tree(run->scratch);
	results_add(&c->results, result);
}

static void work(void *context, void *run)
{
	if (!stop_signal)
		test_run(context, run);
}

static void run_tests(struct check *c)
{
	unsigned int jobs = c->options->jobs ? c->options->jobs : cpus_available();
	size_t count = c->plan.tests.count, given = 0;
	/* Few are let run ahead of the one that is told next, since each holds its files till then.
	 */
	size_t ahead = 16 * (size_t)jobs;
	struct workers *workers = must(workers_start(jobs, ahead + 1, work, &c->context));

	c->runs = must(arena_array(&c->arena, count + 1, sizeof(*c->runs)));
	for (size_t told = 0; told < count; told++) {
		struct test_run *done;

		for (; given < MIN(count, told + ahead); given++) {
			c->runs[given].test = &c->plan.tests.at[given];
			c->runs[given].scratch = format(&c->arena, "%s/%zu", c->scratch, given + 1);
			workers_give(workers, &c->runs[given]);
		}
		done = workers_take(workers);
		if (c->results.write_error && !stop_signal)
			stop_signal = SIGPIPE;
		if (!stop_signal)
			tell(c, done);
	}
	workers_stop(workers);
}

static void tell_vanished(struct check *c)
{
	array_for_each(name, &c->vanished.all) {
		const struct test_result gone = {
			.name = *name,
			.column = "missing",
			.verdict = VERDICT_NEW,
			.fails = true,
			.reason = "it is in the baseline, and no longer exists",
			.change = { .worse = true },
		};

		results_add(&c->results, must(arena_copy(&c->arena, &gone, sizeof(gone))));
	}
}

static int write_report(struct check *c, const char *path,
			void (*print)(struct text *out, struct results *results))
{
	struct text text = { 0 };
	int result;

	if (!path)
		return 0;
	print(&text, &c->results);
	result = file_write(path, &text, c->error);
	text_free(&text);
	return result;
}

/* Through a pipe the output is the log. A terminal shows a summary, so the log is kept for it. */
static const char *choose_log(struct check *c)
{
	const size_t *counts = c->results.counts;

	if (c->options->log || !c->results.is_terminal ||
	    counts[TALLY_PASSED] == c->results.planned)
		return c->options->log;
	c->keeps_scratch = true;
	return format(&c->arena, "%s/results.tap", c->scratch);
}

static enum check_result conclude(struct check *c)
{
	const struct saving saving = saving_of(c);
	const size_t *counts = c->results.counts;

	tell_vanished(c);
	if (c->options->keep)
		results_note(&c->results, "the recordings are kept in %s", c->scratch);
	c->results.log_path = choose_log(c);
	results_finish(&c->results);
	if (write_report(c, c->results.log_path, results_print_log) < 0 ||
	    write_report(c, c->options->junit, results_print_junit) < 0 ||
	    write_report(c, c->options->html, results_print_html) < 0)
		return CHECK_COULD_NOT_RUN;
	if (has_unreadable_case(c))
		return CHECK_COULD_NOT_RUN;
	if (counts[TALLY_BROKEN]) {
		(void)fail(c->error, "the harness could not run %zu of the tests",
			   counts[TALLY_BROKEN]);
		return CHECK_COULD_NOT_RUN;
	}
	if (saving.path && save_baseline(&saving, c->error) < 0)
		return CHECK_COULD_NOT_RUN;
	if (counts[TALLY_FAILED])
		return CHECK_FAILED;
	if (counts[TALLY_SKIPPED] && counts[TALLY_SKIPPED] == c->results.planned)
		return CHECK_ALL_SKIPPED;
	return CHECK_PASSED;
}

static enum check_result judge_subject(struct check *c)
{
	const struct check_options *o = c->options;
	int refused;

	catch_stop_signals();
	orphans_adopt();
	c->scratch = make_scratch_folder(&c->arena, c->error);
	if (!c->scratch || read_required(c) < 0)
		return CHECK_COULD_NOT_RUN;
	c->context.prober = open_subject(c, o->subject, c->error);
	if (!c->context.prober || choose_baseline(c) < 0)
		return CHECK_COULD_NOT_RUN;
	open_subjects_of_cases(c);
	if (!o->update_golden) {
		find_vanished(c);
		introduce(c);
	}
	run_tests(c);
	if (stop_signal)
		return CHECK_FAILED;
	if (!o->update_golden)
		return conclude(c);
	refused = golden_update(c->runs, c->plan.tests.count, stdout, c->error);
	if (refused < 0)
		return CHECK_COULD_NOT_RUN;
	return refused ? CHECK_FAILED : CHECK_PASSED;
}

static enum check_result plan_and_run(struct check *c)
{
	const struct check_options *o = c->options;
	const char *corpus = o->corpus ? absolute_path(&c->arena, o->corpus) : NULL;

	if (find_share(c) < 0 || read_catalogue(c) < 0 || read_given_baseline(c) < 0 ||
	    plan_make(&c->plan, c->share, corpus, &c->selection, c->error) < 0 ||
	    check_patterns(c) < 0)
		return CHECK_COULD_NOT_RUN;
	if (o->update_golden && has_unreadable_case(c))
		return CHECK_COULD_NOT_RUN;
	if (!o->list)
		return judge_subject(c);
	array_for_each(test, &c->plan.tests)
		puts(test->name);
	return has_unreadable_case(c) ? CHECK_COULD_NOT_RUN : CHECK_PASSED;
}

static void free_check(struct check *c)
{
	for (size_t i = 0; c->runs && i < c->plan.tests.count; i++)
		test_result_free(&c->runs[i].result);
	close_subject(c->context.prober);
	array_for_each(prober, &c->context.others)
		close_subject(*prober);
	array_free(&c->context.others);
	scenario_cache_free(&c->context.scenarios);
	results_free(&c->results);
	baseline_free(&c->baseline);
	plan_free(&c->plan);
	catalogue_free(&c->catalogue);
	array_free(&c->required.all);
	array_free(&c->vanished.all);
	arena_free(&c->arena);
}

enum check_result check_run(const struct check_options *options, struct pp_error *error)
{
	struct check c = {
		.options = options,
		.selection = options->selection,
		.context = { .catalogue = &c.catalogue,
			     .policy = { .baseline = &c.baseline, .required = &c.required },
			     .scenarios = SCENARIO_CACHE_EMPTY,
			     .in_guest = options->in_guest },
		.error = error,
	};
	enum check_result result = plan_and_run(&c);

	if (c.scratch && (!c.keeps_scratch || stop_signal))
		remove_tree(c.scratch);
	if (c.results.write_error && c.results.write_error != EPIPE) {
		(void)fail(error, "cannot write the results: %s", strerror(c.results.write_error));
		result = CHECK_COULD_NOT_RUN;
		stop_signal = 0;
		clearerr(stdout);
	}
	free_check(&c);
	if (stop_signal) {
		signal(stop_signal, SIG_DFL);
		raise(stop_signal);
	}
	return result;
}
