// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/reproduce/reproduce.h"

#include <unistd.h>

#include "base/file.h"
#include "harness/reduce/binaries.h"
#include "harness/reduce/shrink.h"
#include "harness/reduce/stage.h"
#include "harness/reproduce/account.h"
#include "harness/reproduce/choose.h"
#include "harness/reproduce/folder.h"
#include "util/orphans.h"

enum { SECONDS_TO_SHRINK = 120, KILOBYTE = 1000, LARGEST_FOR_MAIL = 2000 * KILOBYTE };

struct reproducer {
	const struct reproduce_options *options;
	const char *share, *own_share, *defects;
	const char *scratch;
	struct catalogue catalogue;
	const struct defect *wanted;
	struct plan plan;
	struct subject subjects[NR_SIDES];
	struct test_run run;
	struct folder folder;
	int result; /* as reproduce_run() gives it */
	struct arena arena;
	struct pp_error *error;
};

/* A fix is anchors and lines, and becomes a patch only against a tree. */
static int add_fix(struct reproducer *r, const struct defect *defect, struct text *notes)
{
	const char *fix = defect ? format(&r->arena, "%s/%s/fix", r->defects, defect->name) : NULL;
	const char *tree = r->options->tree;
	struct command command;
	struct process process;
	struct subject self;
	int result;

	if (!fix || access(fix, F_OK) != 0)
		return 0;
	if (!tree) {
		printf("It has a fix. To get that as a patch, give -C a kernel tree.\n");
		text_printf(notes, "\n\"perfproof patch %s\" prints a fix.\n", defect->name);
		return 0;
	}
	result = subject_open(&self, NULL, r->scratch, r->subjects[SIDE_BAD].seconds, r->error);
	command = subject_command(&self, r->scratch, &r->arena);
	append(&command.words.all, "patch");
	append(&command.words.all, format(&r->arena, "--tree=%s", tree));
	append(&command.words.all, format(&r->arena, "--share=%s/..", r->defects));
	append(&command.words.all, defect->name);
	process_run(&process, &command);
	if (!result && process.ending == ENDED_BY_EXIT && !process.code) {
		text_puts(notes, "\nfix.patch mends it.\n");
		result = folder_add(&r->folder, "fix.patch", &process.out, r->error);
	} else {
		printf("Its fix gave no patch%s\n", process_last_words(&process, &r->arena));
	}
	process_free(&process);
	command_free(&command);
	subject_free(&self);
	return result;
}

static const char *title_of(struct reproducer *r, const struct choice *choice)
{
	const struct invocation *run = choice->evidence->first;
	const struct subject_call *call = run->run->through ? &run->through : &run->reading;
	const char *command = call->arguments.all.at[0], *sentence;

	if (!choice->defect)
		return format(&r->arena, "perf %s: wrong result in %s", command, r->run.test->name);
	sentence = choice->defect->sentence;
	if (starts_with(sentence, format(&r->arena, "%s ", command)))
		sentence += strlen(command) + strlen(" ");
	return format(&r->arena, "perf %s: %s", command, sentence);
}

/* The good subject cannot run the command, but it can name every address in the recording. */
static void prune_with_stand_in(struct replay *replay)
{
	static const char *const options[] = { "--symfs", "--kallsyms" };
	const struct words *arguments = &replay->arguments;

	words_add(&replay->stand_in, &replay->arena, "script -f -i " IN_STAGE STAGE_RECORDING);
	for (size_t i = 0; i < ARRAY_SIZE(options); i++) {
		const char *path = option_value(arguments, options[i], options[i]);

		if (path) {
			append(&replay->stand_in.all, options[i]);
			append(&replay->stand_in.all, path);
		}
	}
	prune_binaries(replay, false);
	array_free(&replay->stand_in.all);
}

static void prune(struct replay *replay, bool has_witness)
{
	const struct subject *bad = replay->subjects[SIDE_BAD];
	const struct run_fault *fault = replay->finding.fault;

	/* A file that neither subject reads may be just what a mended perf will. */
	if (stage_size(replay) <= SMALL_STAGE)
		return;
	if (!has_witness) {
		prune_with_stand_in(replay);
		return;
	}
	/* What a hang needs is what the good subject needs, and that is quick to ask. */
	if (fault && (fault->how == DEVIATION_HANG || fault->how == DEVIATION_FLOOD))
		replay->subjects[SIDE_BAD] = replay->subjects[SIDE_GOOD];
	prune_binaries(replay, true);
	replay->subjects[SIDE_BAD] = bad;
}

static void shrink(struct choice *choice)
{
	struct shrinker shrinker = {
		.replay = &choice->replay,
		.deadline = time(NULL) + SECONDS_TO_SHRINK,
	};
	bool has_good_run = !choice->replay.runs[SIDE_GOOD].fault;

	/* A generated recording has only what its case is about. */
	if (choice->can_shrink &&
	    choice->evidence->first->test->fixture.kind != FIXTURE_GENERATED &&
	    shrink_begin(&shrinker))
		shrink_samples(&shrinker);
	prune(&choice->replay, has_good_run && !choice->replay.finding.is_lone);
	inventory_free(&shrinker.left);
}

static int write_folder(struct reproducer *r, struct choice *choice)
{
	struct report report = {
		.title = title_of(r, choice),
		.difference = choice->text,
		.reason = account_of_test(r->run.test, &r->arena),
	};
	struct text more = { 0 };
	int result;

	printf("%s fails: %s\n", r->run.test->name,
	       choice->defect ? choice->defect->name : "a fault that is not in the catalogue");
	fflush(stdout);
	shrink(choice);
	text_puts(&more, account_of_defect(choice->defect, &r->arena));
	result = add_fix(r, choice->defect, &more);
	if (r->options->fixes)
		text_printf(&more, "\nFixes: %s\n", r->options->fixes);
	report.more = keep_text(&r->arena, &more);
	if (result < 0 || folder_write(&r->folder, &choice->replay, &report, r->error) < 0)
		return -1;
	printf("wrote %s (%" PRIu64 " KB): send report.txt, and attach the rest\n", r->folder.path,
	       r->folder.size / KILOBYTE + 1);
	if (r->folder.size > LARGEST_FOR_MAIL)
		printf("That is too large for a mailing list, unless it is compressed.\n");
	return 1;
}

static void inspect(void *reproducer, const struct test_evidence *evidence)
{
	struct reproducer *r = reproducer;
	struct choice choice = {
		.evidence = evidence,
		.catalogue = &r->catalogue,
		.wanted = r->wanted,
		.replay = { .subjects = { &r->subjects[SIDE_BAD], &r->subjects[SIDE_GOOD] },
			    .stage = format(&r->arena, "%s/stage", r->scratch) },
	};

	if (r->run.result.verdict == VERDICT_PASS)
		return;
	r->result = choice_make(&choice, r->error);
	if (r->result > 0)
		r->result = write_folder(r, &choice);
	choice_free(&choice);
}

/* Tests that judge stored text, or another program, say nothing of this subject. */
static void try_test(struct reproducer *r, struct test_context *context, const struct test *test)
{
	const struct test_result *result = &r->run.result;

	if (test->c->printed || test->c->subject)
		return;
	r->run = (struct test_run){
		.test = test,
		.scratch = format(&r->arena, "%s/test", r->scratch),
		.inspect = inspect,
		.inspector = r,
	};
	test_run(context, &r->run);
	if (result->verdict == VERDICT_BROKEN)
		r->result = fail(r->error, "%s: %s", test->name, result->reason);
	else if (!r->result && result->verdict == VERDICT_SKIP && r->plan.tests.count == 1)
		r->result = fail(r->error, "%s is skipped: %s", test->name, result->skip_reason);
	remove_tree(r->run.scratch);
	test_result_free(&r->run.result);
}

static void try_tests(struct reproducer *r)
{
	const struct baseline no_baseline = { 0 };
	const struct words none_required = { 0 };
	const char *fixtures = r->own_share ? format(&r->arena, "%s/fixtures", r->own_share) : NULL;
	const struct test *named = NULL;
	struct prober prober;
	struct test_context context = {
		.prober = &prober,
		.catalogue = &r->catalogue,
		.policy = { .baseline = &no_baseline, .required = &none_required },
		.scenarios = SCENARIO_CACHE_EMPTY,
		.in_guest = r->options->in_guest,
	};

	prober_start(&prober, &r->subjects[SIDE_BAD], r->scratch, fixtures);
	array_for_each(test, &r->plan.tests)
		if (r->options->test && same_string(test->name, r->options->test))
			named = test;
	array_for_each(test, &r->plan.tests)
		if (!r->result && !stop_signal && (!named || test == named))
			try_test(r, &context, test);
	if (!r->result)
		(void)fail(r->error, "there is nothing to reproduce: no such test fails with %s",
			   subject_describe(&r->subjects[SIDE_BAD], &r->arena));
	scenario_cache_free(&context.scenarios);
	prober_free(&prober);
}

static int read_catalogue(struct reproducer *r)
{
	const char *given = r->options->share, *defect = r->options->defect;

	r->own_share = find_own_share(&r->arena);
	r->share = given ? absolute_path(&r->arena, given) : r->own_share;
	if (!r->share)
		return fail(r->error, "cannot find the tests; run make, or give --share DIR");
	r->defects = format(&r->arena, "%s/defects", r->share);
	if (access(r->defects, F_OK) != 0 && r->own_share)
		r->defects = format(&r->arena, "%s/defects", r->own_share);
	if (catalogue_read(&r->catalogue, r->defects, r->error) < 0)
		return -1;
	r->wanted = defect ? catalogue_find(&r->catalogue, defect) : NULL;
	if (defect && !r->wanted)
		return fail(r->error, "--defect: there is no \"%s\"; perfproof defects lists them",
			    defect);
	return 0;
}

static int find_tests(struct reproducer *r)
{
	const struct reproduce_options *o = r->options;
	const char *corpus = o->corpus ? absolute_path(&r->arena, o->corpus) : NULL;
	const char *pattern = o->test;
	struct selection selection = { .patterns = { .all = { .at = &pattern,
							      .count = pattern != NULL } } };

	if (r->wanted)
		selection.also = r->wanted->tests;
	if (plan_make(&r->plan, r->share, corpus, &selection, r->error) < 0)
		return -1;
	if (!r->plan.tests.count)
		return fail(r->error, "no test matches %s; perfproof check --list names them",
			    pattern ? pattern : o->defect);
	return 0;
}

static int prepare(struct reproducer *r)
{
	const struct reproduce_options *o = r->options;
	const char *commands[NR_SIDES] = { [SIDE_BAD] = o->subject, [SIDE_GOOD] = o->good };

	if (read_catalogue(r) < 0 || find_tests(r) < 0 || folder_claim(&r->folder, r->error) < 0)
		return -1;
	r->scratch = make_scratch_folder(&r->arena, r->error);
	if (!r->scratch)
		return -1;
	for (enum side side = SIDE_BAD; side < NR_SIDES; side++)
		if (subject_open(&r->subjects[side], commands[side], r->scratch,
				 (unsigned int)o->seconds, r->error) < 0)
			return -1;
	return 0;
}

int reproduce_run(const struct reproduce_options *options, struct pp_error *error)
{
	struct reproducer r = {
		.options = options,
		.folder = { .path = options->output, .may_have_pieces = true },
		.error = error,
	};

	catch_stop_signals();
	orphans_adopt();
	r.result = prepare(&r);
	if (!r.result)
		try_tests(&r);
	if (stop_signal)
		r.result = fail(error, "interrupted");
	if (r.result <= 0)
		folder_abandon(&r.folder);
	if (r.scratch)
		remove_tree(r.scratch);
	subject_free(&r.subjects[SIDE_BAD]);
	subject_free(&r.subjects[SIDE_GOOD]);
	plan_free(&r.plan);
	catalogue_free(&r.catalogue);
	arena_free(&r.arena);
	return r.result;
}
