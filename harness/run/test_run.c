// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/run/test_run.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "harness/run/binaries.h"
#include "harness/run/scratch_paths.h"
#include "harness/scenario/jitdump.h"
#include "harness/scenario/possible.h"
#include "harness/scenario/recording.h"

enum { MOST_MESSAGES = 6, LONGEST_MESSAGE = 300 };

struct runner {
	struct test_context *context;
	const struct test_run *run;
	const struct test *test;
	const struct test_case *c;
	struct test_result *result;
	struct prober *prober; /* NULL if the case's own subject is not installed */
	struct invocation first, second;
	struct binaries binaries;
	struct setting setting;
	struct judgement judgement;
	struct arena arena; /* for what need not outlast the test */
	struct pp_error error;
};

static struct prober *prober_for(const struct test_context *context, const struct test_case *c)
{
	if (!c->subject)
		return context->prober;
	array_for_each(other, &context->others)
		if (same_string((*other)->subject->given, c->subject))
			return *other;
	return NULL;
}

static const char *printed_path(struct runner *r)
{
	return format(&r->arena, "%s/%s", r->test->fixture.directory, r->c->printed);
}

static const char *unmet_requirement(struct runner *r)
{
	const struct test_case *c = r->c;
	struct arena *arena = &r->result->arena;
	const char *lacking = NULL;

	if (c->in_guest && !r->context->in_guest)
		return "it runs only in a guest";
	if (c->printed && access(printed_path(r), F_OK) != 0)
		return format(arena, "the machine printed no %s", c->printed);
	if (!r->prober)
		return format(arena, "%s is not installed", c->subject);
	if (c->architectures.all.count &&
	    !words_contain(&c->architectures, r->prober->subject->identity.arch))
		return format(arena, "it needs a subject built for %s", c->architectures.all.at[0]);
	array_for_each(feature, &c->features.all)
		lacking = lacking ? lacking : prober_lacks(r->prober, *feature, arena);
	array_for_each(option, &c->options.all)
		lacking = lacking ? lacking : prober_lacks_option(r->prober, *option, arena);
	array_for_each(program, &c->programs.all)
		if (!lacking && !program_is_installed(arena, *program))
			lacking = format(arena, "%s is not installed", *program);
	array_for_each(arguments, &c->commands.all)
		if (!lacking && !invocation_works(&r->first, *arguments))
			lacking = format(arena, "the subject cannot run \"%s\" here", *arguments);
	return lacking;
}

/* What a recording holds says what it takes to read it, so no case can forget to ask. */
static const char *unmet_need_of_recording(struct runner *r)
{
	static const struct {
		const char *trait, *feature;
		bool is_only_for_frames;
	} needs[] = {
		{ .trait = "feature=COMPRESSED", .feature = "zstd" },
		{ .trait = "feature=TRACING_DATA", .feature = "libtraceevent" },
		{ .trait = "record=TRACING_DATA", .feature = "libtraceevent" },
		{ .trait = "trace=etm", .feature = "libopencsd" },
		{ .trait = "trace=spe", .feature = "auxtrace" },
		{ .trait = "samples=stack", .feature = "unwind", .is_only_for_frames = true },
	};
	bool shows_frames = r->c->adapter == &script_adapter;
	const char *lacking = NULL;

	for (size_t i = 0; !lacking && i < ARRAY_SIZE(needs); i++)
		if (words_contain(&r->setting.traits, needs[i].trait) &&
		    (shows_frames || !needs[i].is_only_for_frames))
			lacking = prober_lacks(r->prober, needs[i].feature, &r->result->arena);
	return lacking;
}

/* A case of version 1 was written before there was this check, so it gets only a warning. */
static int check_possible(struct runner *r)
{
	const char *form = r->test->fixture.name;
	const char *why = why_impossible(&r->c->statements, form, &r->result->arena);

	array_for_each(other, &r->c->others)
		why = why ? why : why_impossible(other, form, &r->result->arena);
	if (!why)
		return 0;
	setting_add(&r->setting, "impossible", "yes");
	if (r->c->impossible)
		return 0;
	if (r->c->statements.version >= 2)
		return fail(&r->error, "%s. If the case wants that, it must say \"impossible WHY\"",
			    why);
	r->result->warning = format(&r->result->arena, "%s, so perf may rightly fail it", why);
	return 0;
}

static int find_scenario(struct runner *r)
{
	const struct fixture *fixture = &r->test->fixture;

	if (fixture->kind == FIXTURE_GENERATED)
		return check_possible(r);
	if (fixture->kind != FIXTURE_RECORDED)
		return 0;
	r->first.scenario = scenario_cache_get(&r->context->scenarios, fixture->directory,
					       format(&r->arena, "%s/symfs", fixture->machine),
					       &r->error);
	return r->first.scenario ? 0 : -1;
}

static int digest_fixture(struct runner *r, u64 *digest)
{
	const char *recording = r->c->printed ? printed_path(r) : r->test->fixture.recording;
	struct text content = { 0 };
	struct stat st;
	int result = 0;

	if (recording && (stat(recording, &st) < 0 || !S_ISDIR(st.st_mode)))
		result = file_read(recording, &content, &r->error);
	*digest = hash_bytes(r->c->statements.digest, content.data, content.size);
	text_free(&content);
	return result;
}

static int get_outputs(struct runner *r)
{
	if (r->c->printed) {
		r->first.command_line = format(&r->arena, "cat %s", printed_path(r));
		return file_read(printed_path(r), &r->first.process.out, &r->error);
	}
	if (invocation_run(&r->first, &r->error) < 0)
		return -1;
	if (r->c->oracle != PARITY_SECOND)
		return 0;
	r->second.scenario = r->first.scenario;
	if (invocation_prepare(&r->second, &r->error) < 0)
		return -1;
	return invocation_run(&r->second, &r->error);
}

/* The run to tell of: the first, unless the second went worse. */
static struct invocation *worse_invocation(struct runner *r)
{
	const struct run_fault *first = r->first.fault, *second = r->second.fault;

	return second && (!first || (is_grave(second) && !is_grave(first))) ? &r->second :
									      &r->first;
}

/* A sanitiser's report begins with what matters, and any other message ends with it. */
static void keep_messages(struct runner *r, struct invocation *run)
{
	const char *rest = text_string(&run->process.err);
	bool from_start = run->fault && run->fault->how == DEVIATION_SANITISER;
	struct words lines = { 0 }, *kept = &r->result->messages;

	for (const char *line; (line = take_line(&rest, &r->arena));) {
		const char *last = lines.all.count ? lines.all.at[lines.all.count - 1] : "";

		if (from_start && !lines.all.count && !strstr(line, "Sanitizer") &&
		    !strstr(line, "runtime error"))
			continue;
		if (*line && !same_string(line, last))
			append(&lines.all, line);
	}
	for (size_t i = from_start ? 0 : lines.all.count - MIN(lines.all.count, MOST_MESSAGES);
	     i < lines.all.count && kept->all.count < MOST_MESSAGES; i++)
		append(&kept->all,
		       format(&r->result->arena, "%.*s", LONGEST_MESSAGE, lines.all.at[i]));
	array_free(&lines.all);
}

static const char *culprit(const struct runner *r, const struct invocation *run)
{
	if (run == &r->second)
		return "in the second run, the subject";
	if (run->failed_to_rewrite)
		return "in rewriting the recording, the subject";
	if (run->run->is_read_by_perfproof)
		return "on the recording that the subject wrote, perfproof";
	return "the subject";
}

static void note_runs(struct runner *r, struct invocation *worse)
{
	struct test_result *result = r->result;
	const struct run_fault *fault = worse->fault;
	const char *second = r->second.command_line;

	result->command = format(&result->arena, "%s%s%s", r->first.command_line,
				 second ? "; " : "", second ? second : "");
	result->uses_scratch = r->first.uses_scratch || r->second.uses_scratch;
	keep_messages(r, worse);
	if (!fault)
		return;
	result->fault = format(&result->arena, "%s %s", culprit(r, worse), fault->text);
	result->marks.run = is_grave(fault) ? GRADE_WRONG : GRADE_MISSING;
	if (is_grave(fault))
		result->marks.ending =
			format(&result->arena, "%s", run_fault_name(fault, &r->arena));
}

/* Text that a machine printed is judged as that of the perf which its manifest names. */
static struct identity identity_of_printer(const struct scenario *scenario)
{
	enum { VERSION, ARCH, UNWINDER, BYTE_ORDER_NAME, REACH, NR_WORDS };
	struct identity printer = { .arch = "", .unwinder = "" };
	const char *const *words = scenario ? scenario->printer.all.at : NULL;

	if (!words || scenario->printer.all.count != NR_WORDS)
		return printer;
	printer.is_perf = true;
	version_parse(words[VERSION], &printer.version);
	printer.arch = words[ARCH];
	printer.unwinder = words[UNWINDER];
	printer.is_big_endian = same_string(words[BYTE_ORDER_NAME], "big");
	printer.unwinds_other_arches = same_string(words[REACH], "cross");
	return printer;
}

static void explain_and_decide(struct runner *r, const struct outcome *outcome)
{
	struct invocation *worse = worse_invocation(r);
	struct identity subject = r->c->printed ? identity_of_printer(r->first.scenario) :
						  r->prober->subject->identity;
	struct explanation explanation;
	const struct test_evidence evidence = {
		.first = &r->first,
		.second = &r->second,
		.judgement = &r->judgement,
		.outcome = outcome,
		.setting = &r->setting,
		.explanation = &explanation,
	};

	note_runs(r, worse);
	setting_add_subject(&r->setting, &subject);
	if (!r->c->printed)
		array_for_each(option, &r->prober->subject->built_without.all)
			setting_add(&r->setting, "built-without", *option);
	if (r->first.scenario)
		setting_add_scenario(&r->setting, r->first.scenario, &r->c->selection);
	array_for_each(word, &r->judgement.arguments.all)
		setting_add(&r->setting, "run", *word);
	array_for_each(word, &r->first.through.arguments.all)
		setting_add(&r->setting, "run", *word);
	if (r->c->printed)
		setting_add(&r->setting, "run", "printed");
	if (r->c->printed && r->c->adapter)
		setting_add(&r->setting, "run", r->c->adapter->name);
	setting_add(&r->setting, "stderr", text_string(&worse->process.err));
	explain(&explanation, r->context->catalogue, &subject, &r->setting, worse->fault, outcome);
	decide_judged(r->result, r->test, &r->context->policy, outcome, &explanation);
	if (r->run->inspect)
		r->run->inspect(r->run->inspector, &evidence);
	array_free(&explanation.defects);
}

static int judge(struct runner *r)
{
	struct judgement *j = &r->judgement;
	struct test_result *result = r->result;
	struct outcome outcome = { 0 };
	int status;

	j->scenario = r->first.scenario;
	j->output = text_string(&r->first.process.out);
	j->second_output = text_string(&r->second.process.out);
	j->recording = r->first.recording;
	j->copy = invocation_copy_path(&r->first);
	j->is_perfproof = !r->c->printed && r->prober->subject->is_perfproof;
	words_add(&j->arguments, &r->arena, r->c->first.arguments);
	words_add(&j->second_arguments, &r->arena, r->c->second.arguments);
	status = digest_fixture(r, &j->digest) < 0 ? -1 : oracle_consult(j);
	/* There is a text to store even if there is no golden file yet. */
	if (j->golden_text && !r->first.fault)
		result->golden_text = must(arena_strdup(&result->arena, j->golden_text));
	if (status < 0)
		return -1;
	if (r->c->binaries != BINARIES_BY_SYMFS)
		shorten_scratch_paths(
			&j->seen, absolute_path(&r->arena, binaries_machine(site_of(&r->first))));
	compare_facts(&j->expected, &j->seen, &outcome);
	array_for_each(mark, &outcome.marks)
		append(&result->marks.items, *mark);
	result->marks.extras = outcome.extras;
	result->marks.digest = j->digest;
	result->score = marks_score(&result->marks, j->noun, &result->arena);
	explain_and_decide(r, &outcome);
	outcome_free(&outcome);
	if (!result->marks.items.count)
		return fail(&r->error, "%s: it expects nothing of %s, so it could not fail",
			    r->c->path, r->test->fixture.name);
	return 0;
}

static int prepare_machine(struct runner *r)
{
	if (binaries_prepare(&r->binaries, site_of(&r->first), &r->error) < 0)
		return -1;
	if (r->binaries.obstacle)
		return 0;
	/* What such a command fails to do is found missing by the one that is judged. */
	array_for_each(arguments, &r->c->preparations.all)
		(void)invocation_works(&r->first, *arguments);
	return binaries_share_jit_maps(&r->binaries, site_of(&r->first), r->first.subject->seconds,
				       &r->error);
}

static int run_or_skip(struct runner *r, const char *scratch)
{
	struct test_result *result = r->result;

	if (mkdir(scratch, 0700) < 0 || mkdir(format(&r->arena, "%s/home", scratch), 0700) < 0)
		return fail(&r->error, "%s: %s", scratch, strerror(errno));
	result->skip_reason = unmet_requirement(r);
	if (result->skip_reason)
		return 0;
	if (prepare_machine(r) < 0)
		return -1;
	if (r->binaries.obstacle) {
		result->skip_reason = must(arena_strdup(&result->arena, r->binaries.obstacle));
		return 0;
	}
	if (find_scenario(r) < 0 || invocation_prepare(&r->first, &r->error) < 0)
		return -1;
	if (r->first.recording)
		recording_describe(r->first.recording, &r->setting.traits, &r->arena);
	jitdump_describe(&r->c->statements, &r->setting.traits, &r->arena);
	result->skip_reason = r->c->printed ? NULL : unmet_need_of_recording(r);
	if (result->skip_reason)
		return 0;
	return get_outputs(r) < 0 ? -1 : judge(r);
}

void test_run(struct test_context *context, struct test_run *run)
{
	const struct test *test = run->test;
	struct runner r = {
		.context = context,
		.run = run,
		.test = test,
		.c = test->c,
		.result = &run->result,
		.prober = prober_for(context, test->c),
		.setting = { .arena = &r.arena },
		.judgement = { .test = test, .error = &r.error },
	};

	r.first = (struct invocation){
		.test = test,
		.run = &test->c->first,
		.subject = r.prober ? r.prober->subject : NULL,
		.scratch = run->scratch,
		.seconds = run->seconds,
		.arena = &r.arena,
	};
	r.second = r.first;
	r.second.run = &test->c->second;
	run->result = (struct test_result){ .name = test->name, .column = test->fixture.column };
	if (run_or_skip(&r, run->scratch) < 0) {
		run->result.verdict = VERDICT_BROKEN;
		run->result.fails = true;
		run->result.reason = must(arena_strdup(&run->result.arena, r.error.message));
	} else if (run->result.skip_reason) {
		decide_skipped(&run->result, test, &context->policy);
	}
	binaries_release(&r.binaries);
	process_free(&r.first.process);
	process_free(&r.second.process);
	judgement_free(&r.judgement);
	array_free(&r.setting.traits.all);
	arena_free(&r.arena);
}
