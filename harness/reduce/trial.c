// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/reduce/trial.h"

#include <unistd.h>

#include "base/file.h"
#include "harness/reduce/copying.h"
#include "harness/run/convention.h"

const char *trial_path(struct trial *t, const char *name)
{
	return format(&t->arena, "%s/%s", t->stage, name);
}

/* A word of a command, for a run in @folder. */
static const char *placed(struct trial *t, const char *folder, const char *word)
{
	if (!word || !starts_with(word, IN_STAGE))
		return word;
	return format(&t->arena, "%s/%s", folder, word + strlen(IN_STAGE));
}

static void forget_run(struct trial_run *run)
{
	process_free(&run->process);
	text_free(&run->copy);
	*run = (struct trial_run){ 0 };
}

/* Has a shell enter @folder first. The subject's own words may be paths from where we are. */
static void start_in(struct trial *t, struct command *command, const char *folder)
{
	struct words words = { 0 };

	append(&words.all, "sh");
	append(&words.all, "-c");
	append(&words.all, "cd \"$0\" && exec \"$@\"");
	append(&words.all, folder);
	array_for_each(word, &command->words.all) {
		bool is_path = strchr(*word, '/') && access(*word, F_OK) == 0;

		append(&words.all, is_path ? absolute_path(&t->arena, *word) : *word);
	}
	array_free(&command->words.all);
	command->words = words;
}

static struct command make_command(struct trial *t, enum side side, const char *folder,
				   const struct trial_step *step)
{
	const char *home = t->home ? t->home : placed(t, folder, IN_STAGE STAGE_HOME);
	struct command command = subject_command(t->subjects[side], home, &t->arena);

	if (t->is_in_place)
		start_in(t, &command, folder);
	array_for_each(word, &step->arguments.all)
		append(&command.words.all, placed(t, folder, *word));
	array_for_each(change, &t->environment.all) {
		int length = (int)length_to_value(*change);

		append(&command.environment.all, format(&t->arena, "%.*s%s", length, *change,
							placed(t, folder, *change + length)));
	}
	command.input = placed(t, folder, step->input);
	return command;
}

/* False if it failed and must not. Then the run has its process and its fault. */
static bool run_step(struct trial *t, enum side side, const char *folder,
		     const struct trial_step *step)
{
	const struct run_rules rules = { .may_be_silent = true };
	struct command command = make_command(t, side, folder, step);
	struct trial_run *run = &t->runs[side];
	struct pp_error next_step_fails;

	command.prints_binary = step->output != NULL;
	forget_run(run);
	process_run(&run->process, &command);
	if (!step->may_fail)
		run->fault = find_run_fault(&run->process, &command, &rules, &t->arena);
	if (step->output)
		(void)file_write(placed(t, folder, step->output), &run->process.out,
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

static void run_judged(struct trial *t, enum side side, const char *folder,
		       const struct trial_step *step)
{
	const char *copy = placed(t, folder, IN_STAGE STAGE_COPY);
	struct command command = make_command(t, side, folder, step);
	struct trial_run *run = &t->runs[side];
	struct process *process = &run->process;
	struct pp_error none_written;

	forget_run(run);
	process_run(process, &command);
	if (convention_of(&step->arguments)->prints_to_stderr)
		text_add(&process->out, process->err.data, process->err.size);
	run->fault = find_run_fault(process, &command, &t->rules, &t->arena);
	make_relative(&process->out, folder);
	if (t->is_in_place)
		make_relative(&process->out, CURRENT_FOLDER);
	if (file_read(copy, &run->copy, &none_written) == 0)
		unlink(copy);
	command_free(&command);
}

/* A copy that is not whole shows in what the commands then do. */
static void copy_stage(struct trial *t, const char *folder)
{
	struct pp_error ignored;

	(void)make_folders_above(placed(t, folder, IN_STAGE STAGE_HOME "/"), &ignored);
	(void)make_folders_above(placed(t, folder, IN_STAGE STAGE_SYMFS "/"), &ignored);
	(void)copy_folder(t->stage, folder, &t->arena, &ignored);
}

static void run_side(struct trial *t, enum side side)
{
	const struct trial_step judged = { .arguments = t->arguments, .input = t->input };
	const char *folder = format(&t->arena, "%s.run", t->stage);
	bool goes_on = true;

	if (side == SIDE_GOOD && t->stand_in.all.count) {
		run_judged(t, side, t->stage, &(struct trial_step){ .arguments = t->stand_in });
		return;
	}
	/* In rewriting a recording, perf also adds to the cache and writes JIT code's images. */
	if (!t->steps.count && !words_contain(&t->arguments, IN_STAGE STAGE_COPY)) {
		run_judged(t, side, t->stage, &judged);
		return;
	}
	copy_stage(t, folder);
	array_for_each(step, &t->steps)
		goes_on = goes_on && run_step(t, side, folder, step);
	if (goes_on)
		run_judged(t, side, folder, &judged);
	remove_tree(folder);
}

void trial_run(struct trial *t)
{
	run_side(t, SIDE_BAD);
	run_side(t, SIDE_GOOD);
}

struct output_pair trial_outputs(struct trial *t)
{
	struct trial_run *good = &t->runs[SIDE_GOOD];

	return (struct output_pair){
		.bad = text_string(&t->runs[SIDE_BAD].process.out),
		.good = good->fault ? NULL : text_string(&good->process.out),
	};
}

static bool is_same_ending(const struct run_fault *a, const struct run_fault *b)
{
	return a && b ? a->how == b->how && same_string(a->detail, b->detail) : a == b;
}

bool trial_shows_finding(struct trial *t)
{
	const struct run_fault *ending;

	run_side(t, SIDE_BAD);
	ending = t->runs[SIDE_BAD].fault;
	/* To print nothing is no more than to leave out the last item that was left. */
	if (!t->finding.fault && ending && ending->how == DEVIATION_SILENT)
		ending = NULL;
	if (!is_same_ending(t->finding.fault, ending) || stop_signal)
		return false;
	run_side(t, SIDE_GOOD);
	if (t->finding.fault)
		return !t->runs[SIDE_GOOD].fault;
	return finding_shows(&t->finding, &t->kind, trial_outputs(t));
}

/* perf ends a report with a tip that it picks at random. */
static u64 digest_output(u64 digest, const char *output)
{
	const char *tip = strstr(output, "\n# (Tip:");

	return hash_bytes(digest, output, tip ? (size_t)(tip - output) : strlen(output));
}

u64 trial_digest(struct trial *t)
{
	u64 digest = 0;

	trial_run(t);
	for (enum side side = SIDE_BAD; side < NR_SIDES; side++) {
		struct trial_run *run = &t->runs[side];

		digest = digest_output(digest, text_string(&run->process.out));
		digest = hash_bytes(digest, run->copy.data, run->copy.size);
		digest = hash_mix(digest, run->process.ending);
		digest = hash_mix(digest, (u64)run->process.code);
	}
	return digest;
}

void trial_reset(struct trial *t)
{
	array_for_each(step, &t->steps)
		array_free(&step->arguments.all);
	array_free(&t->steps);
	array_free(&t->arguments.all);
	array_free(&t->environment.all);
	array_free(&t->stand_in.all);
	t->input = NULL;
	t->is_in_place = t->prints_binary = false;
}

void trial_free(struct trial *t)
{
	forget_run(&t->runs[SIDE_BAD]);
	forget_run(&t->runs[SIDE_GOOD]);
	trial_reset(t);
	arena_free(&t->arena);
}
