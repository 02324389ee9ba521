// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/reduce/replay.h"

#include <unistd.h>

#include "base/file.h"
#include "harness/reduce/copying.h"
#include "harness/run/convention.h"

const char *replay_path(struct replay *replay, const char *name)
{
	return format(&replay->arena, "%s/%s", replay->stage, name);
}

/* A word of a command, for a run in @folder. */
static const char *placed(struct replay *replay, const char *folder, const char *word)
{
	if (!word || !starts_with(word, IN_STAGE))
		return word;
	return format(&replay->arena, "%s/%s", folder, word + strlen(IN_STAGE));
}

static void forget_run(struct replay_run *run)
{
	process_free(&run->process);
	text_free(&run->copy);
	*run = (struct replay_run){ 0 };
}

/* Has a shell enter @folder first. The subject's own words may be paths from where we are. */
static void start_in(struct replay *replay, struct command *command, const char *folder)
{
	struct words words = { 0 };

	append(&words.all, "sh");
	append(&words.all, "-c");
	append(&words.all, "cd \"$0\" && exec \"$@\"");
	append(&words.all, folder);
	array_for_each(word, &command->words.all) {
		bool is_path = strchr(*word, '/') && access(*word, F_OK) == 0;

		append(&words.all, is_path ? absolute_path(&replay->arena, *word) : *word);
	}
	array_free(&command->words.all);
	command->words = words;
}

static struct command make_command(struct replay *replay, enum side side, const char *folder,
				   const struct replay_step *step)
{
	const char *home = replay->home ? replay->home :
					  placed(replay, folder, IN_STAGE STAGE_HOME);
	struct command command = subject_command(replay->subjects[side], home, &replay->arena);

	if (replay->is_in_place)
		start_in(replay, &command, folder);
	array_for_each(word, &step->arguments.all)
		append(&command.words.all, placed(replay, folder, *word));
	array_for_each(change, &replay->environment.all) {
		int length = (int)length_to_value(*change);

		append(&command.environment.all, format(&replay->arena, "%.*s%s", length, *change,
							placed(replay, folder, *change + length)));
	}
	command.input = placed(replay, folder, step->input);
	return command;
}

/* False if it failed and must not. Then the run has its process and its fault. */
static bool run_step(struct replay *replay, enum side side, const char *folder,
		     const struct replay_step *step)
{
	const struct run_rules rules = { .may_be_silent = true };
	struct command command = make_command(replay, side, folder, step);
	struct replay_run *run = &replay->runs[side];
	struct pp_error next_step_fails;

	command.prints_binary = step->output != NULL;
	forget_run(run);
	process_run(&run->process, &command);
	if (!step->may_fail)
		run->fault = find_run_fault(&run->process, &command, &rules, &replay->arena);
	if (step->output)
		(void)file_write(placed(replay, folder, step->output), &run->process.out,
				 &next_step_fails);
	command_free(&command);
	return !run->fault;
}

/* Takes @folder, and the slashes after it, off the start of each path in @out. */
static void make_relative(struct text *out, const char *folder)
{
	const char *rest = text_string(out);
	struct text shorter = { 0 };

	for (const char *at; (at = strstr(rest, folder)); rest += strspn(rest, "/")) {
		text_add(&shorter, rest, (size_t)(at - rest));
		rest = at + strlen(folder);
	}
	text_puts(&shorter, rest);
	text_free(out);
	*out = shorter;
}

static void run_judged(struct replay *replay, enum side side, const char *folder,
		       const struct replay_step *step)
{
	const char *copy = placed(replay, folder, IN_STAGE STAGE_COPY);
	struct command command = make_command(replay, side, folder, step);
	struct replay_run *run = &replay->runs[side];
	struct process *process = &run->process;
	struct pp_error none_written;

	forget_run(run);
	process_run(process, &command);
	if (convention_of(&step->arguments)->prints_to_stderr)
		text_add(&process->out, process->err.data, process->err.size);
	run->fault = find_run_fault(process, &command, &replay->rules, &replay->arena);
	make_relative(&process->out, folder);
	if (replay->is_in_place)
		make_relative(&process->out, CURRENT_FOLDER);
	if (file_read(copy, &run->copy, &none_written) == 0)
		unlink(copy);
	command_free(&command);
}

/* A copy that is not whole shows in what the commands then do. */
static void copy_stage(struct replay *replay, const char *folder)
{
	struct pp_error ignored;

	(void)make_folders_above(placed(replay, folder, IN_STAGE STAGE_HOME "/"), &ignored);
	(void)make_folders_above(placed(replay, folder, IN_STAGE STAGE_SYMFS "/"), &ignored);
	(void)copy_folder(replay->stage, folder, &replay->arena, &ignored);
}

static void run_side(struct replay *replay, enum side side)
{
	const struct replay_step judged = { .arguments = replay->arguments,
					    .input = replay->input };
	const char *folder = format(&replay->arena, "%s.run", replay->stage);
	bool goes_on = true;

	if (side == SIDE_GOOD && replay->stand_in.all.count) {
		run_judged(replay, side, replay->stage,
			   &(struct replay_step){ .arguments = replay->stand_in });
		return;
	}
	/* In rewriting a recording, perf also adds to the cache and writes JIT code's images. */
	if (!replay->steps.count && !words_contain(&replay->arguments, IN_STAGE STAGE_COPY)) {
		run_judged(replay, side, replay->stage, &judged);
		return;
	}
	copy_stage(replay, folder);
	array_for_each(step, &replay->steps)
		goes_on = goes_on && run_step(replay, side, folder, step);
	if (goes_on)
		run_judged(replay, side, folder, &judged);
	remove_tree(folder);
}

void replay_run(struct replay *replay)
{
	run_side(replay, SIDE_BAD);
	run_side(replay, SIDE_GOOD);
}

struct output_pair replay_outputs(struct replay *replay)
{
	struct replay_run *good = &replay->runs[SIDE_GOOD];

	return (struct output_pair){
		.bad = text_string(&replay->runs[SIDE_BAD].process.out),
		.good = good->fault ? NULL : text_string(&good->process.out),
	};
}

static bool is_same_ending(const struct run_fault *a, const struct run_fault *b)
{
	return a && b ? a->how == b->how && same_string(a->detail, b->detail) : a == b;
}

bool replay_shows_finding(struct replay *replay)
{
	const struct run_fault *ending;

	run_side(replay, SIDE_BAD);
	ending = replay->runs[SIDE_BAD].fault;
	/* To print nothing is no more than to leave out the last item that was left. */
	if (!replay->finding.fault && ending && ending->how == DEVIATION_SILENT)
		ending = NULL;
	if (!is_same_ending(replay->finding.fault, ending) || stop_signal)
		return false;
	run_side(replay, SIDE_GOOD);
	if (replay->finding.fault)
		return !replay->runs[SIDE_GOOD].fault;
	return finding_shows(&replay->finding, &replay->kind, replay_outputs(replay));
}

/* perf ends a report with a tip that it picks at random. */
static u64 digest_output(u64 digest, const char *output)
{
	const char *tip = strstr(output, "\n# (Tip:");

	return hash_bytes(digest, output, tip ? (size_t)(tip - output) : strlen(output));
}

u64 replay_digest(struct replay *replay)
{
	u64 digest = 0;

	replay_run(replay);
	for (enum side side = SIDE_BAD; side < NR_SIDES; side++) {
		struct replay_run *run = &replay->runs[side];

		digest = digest_output(digest, text_string(&run->process.out));
		digest = hash_bytes(digest, run->copy.data, run->copy.size);
		digest = hash_mix(digest, run->process.ending);
		digest = hash_mix(digest, (u64)run->process.code);
	}
	return digest;
}

void replay_reset(struct replay *replay)
{
	array_for_each(step, &replay->steps)
		array_free(&step->arguments.all);
	array_free(&replay->steps);
	array_free(&replay->arguments.all);
	array_free(&replay->environment.all);
	array_free(&replay->stand_in.all);
	replay->input = NULL;
	replay->is_in_place = replay->prints_binary = false;
}

void replay_free(struct replay *replay)
{
	forget_run(&replay->runs[SIDE_BAD]);
	forget_run(&replay->runs[SIDE_GOOD]);
	replay_reset(replay);
	arena_free(&replay->arena);
}
