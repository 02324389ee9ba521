// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/explore/explore.h"

#include <errno.h>
#include <sys/stat.h>

#include "base/clock.h"
#include "base/thread.h"
#include "base/workers.h"
#include "harness/explore/discoveries.h"
#include "util/orphans.h"

enum { SLOTS_FOR_A_JOB = 4, SECONDS_BETWEEN_RATES = 5 };

struct attempt {
	u64 number;
	size_t slot;
	struct sketch sketch;
	struct test_result result;
};

struct explorer {
	const struct explore_options *options;
	struct judge judge;
	struct discoveries discoveries;
	u64 next; /* the number of the next scenario, from 0 */
	size_t taken, passed, known, skipped, shared;
	size_t *sightings; /* of each entry of the catalogue */
	double start, last_rate;
	struct pp_error *error;
};

static double seconds_now(void)
{
	return (double)monotonic_ns() / NSEC_PER_SEC;
}

static void work(void *context, void *job)
{
	struct judge *judge = context;
	struct attempt *attempt = job;

	if (!stop_signal)
		judge_sketch(judge, &attempt->sketch, attempt->slot, judge->seconds,
			     &attempt->result);
}

/* False if there is to be no other scenario. */
static bool give_next(struct explorer *e, struct workers *workers, struct attempt *attempt)
{
	const struct explore_options *o = e->options;

	if (stop_signal || (o->count && e->next >= o->count) ||
	    (o->seconds && seconds_now() - e->start >= (double)o->seconds))
		return false;
	attempt->number = e->next;
	attempt->result = (struct test_result){ 0 };
	sketch_make(&attempt->sketch, &e->judge.programs, o->questions ? o->questions : UINT64_MAX,
		    o->seed, e->next);
	e->next += MAX(o->selection.shards, 1);
	workers_give(workers, attempt);
	return true;
}

static void show_rate(struct explorer *e)
{
	double now = seconds_now();

	if (now - e->last_rate < SECONDS_BETWEEN_RATES)
		return;
	e->last_rate = now;
	fprintf(stderr, "%zu scenarios, %.0f a second, %zu new\n", e->taken,
		(double)e->taken / (now - e->start), e->discoveries.all.count);
}

static int take_up(struct explorer *e, struct attempt *attempt)
{
	const struct test_result *result = &attempt->result;

	if (result->verdict == VERDICT_BROKEN)
		return fail(e->error, "scenario %" PRIu64 " of seed %" PRIu64 ": %s",
			    attempt->number, e->options->seed, result->reason);
	e->taken++;
	array_for_each(defect, &result->defects)
		e->sightings[*defect - e->judge.catalogue.defects.at]++;
	show_rate(e);
	if (result->fails)
		return discoveries_add(&e->discoveries, &attempt->sketch, attempt->number, result,
				       e->error);
	if (result->verdict == VERDICT_PASS)
		e->passed++;
	else if (result->verdict == VERDICT_SKIP)
		e->skipped++;
	else if (result->verdict == VERDICT_KNOWN || result->verdict == VERDICT_LIMIT)
		e->known++;
	else
		e->shared++;
	return 0;
}

static int run_scenarios(struct explorer *e)
{
	unsigned int jobs = e->options->jobs ? (unsigned int)e->options->jobs : cpus_available();
	size_t slots = (size_t)SLOTS_FOR_A_JOB * jobs;
	struct workers *workers = must(workers_start(jobs, slots, work, &e->judge));
	struct attempt *attempts = must(calloc(slots, sizeof(*attempts)));
	int status = 0;

	e->discoveries.slot = slots;
	for (size_t i = 0; i < slots; i++) {
		attempts[i].slot = i;
		give_next(e, workers, &attempts[i]);
	}
	for (struct attempt *done; (done = workers_take(workers));) {
		if (status == 0 && !stop_signal)
			status = take_up(e, done);
		sketch_free(&done->sketch);
		test_result_free(&done->result);
		if (status == 0)
			give_next(e, workers, done);
	}
	workers_stop(workers);
	free(attempts);
	return status;
}

static void print_totals(const struct explorer *e)
{
	const struct catalogue *catalogue = &e->judge.catalogue;

	for (size_t i = 0; i < catalogue->defects.count; i++)
		if (e->sightings[i])
			printf("known: %s (%zu)\n", catalogue->defects.at[i].name, e->sightings[i]);
	printf("%zu scenarios: %zu passed, %zu known, %zu skipped, ", e->taken, e->passed, e->known,
	       e->skipped);
	if (e->options->against)
		printf("%zu no worse, ", e->shared);
	printf("%zu new, %zu repeats\n", e->discoveries.all.count, e->discoveries.repeats);
}

static enum explore_result explore(struct explorer *e)
{
	const struct explore_options *o = e->options;
	struct arena *arena = &e->judge.arena;
	struct stat st;

	if (judge_open(&e->judge, o->subject, o->against, (unsigned int)o->timeout, e->error) < 0)
		return EXPLORE_COULD_NOT_RUN;
	if (mkdir(o->folder, 0777) < 0 && (stat(o->folder, &st) < 0 || !S_ISDIR(st.st_mode))) {
		(void)fail(e->error, "cannot make the folder %s: %s", o->folder, strerror(errno));
		return EXPLORE_COULD_NOT_RUN;
	}
	e->sightings =
		must(arena_array(arena, e->judge.catalogue.defects.count + 1, sizeof(size_t)));
	printf("subject: %s, seed %" PRIu64 "\n", subject_describe(&e->judge.judged.subject, arena),
	       o->seed);
	e->start = e->last_rate = seconds_now();
	if (o->seconds)
		e->discoveries.deadline = monotonic_ns() + 2 * o->seconds * NSEC_PER_SEC;
	if (run_scenarios(e) < 0)
		return EXPLORE_COULD_NOT_RUN;
	print_totals(e);
	if (e->discoveries.all.count)
		return EXPLORE_FOUND;
	return e->skipped == e->taken ? EXPLORE_ALL_SKIPPED : EXPLORE_FOUND_NOTHING;
}

int explore_choose_questions(struct explore_options *options, const char *names,
			     struct pp_error *error)
{
	struct text known = { 0 };
	size_t given = 1, found = 0;
	int status = 0;

	for (const char *c = names; *c; c++)
		given += *c == ',';
	for (enum question question = 0; question < NR_QUESTIONS; question++) {
		text_printf(&known, " %s", question_name(question));
		if (!has_word(names, ",", question_name(question), ","))
			continue;
		options->questions |= BIT(question);
		found++;
	}
	if (found != given)
		status = fail(error, "--ask %s: expected some of these, each once:%s", names,
			      text_string(&known));
	text_free(&known);
	return status;
}

enum explore_result explore_run(const struct explore_options *options, struct pp_error *error)
{
	struct explorer e = {
		.options = options,
		.discoveries = { .judge = &e.judge,
				 .folder = options->folder,
				 .seed = options->seed },
		.next = MAX(options->selection.shard, 1) - 1,
		.error = error,
	};
	enum explore_result result;

	catch_stop_signals();
	orphans_adopt();
	result = explore(&e);
	discoveries_free(&e.discoveries);
	judge_close(&e.judge);
	if (stop_signal) {
		fflush(stdout);
		signal(stop_signal, SIG_DFL);
		raise(stop_signal);
	}
	return result;
}
