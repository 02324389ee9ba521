// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/reduce/trial.h"

#include <unistd.h>

#include "base/file.h"

const char *trial_path(struct trial *t, const char *name)
{
	return format(&t->arena, "%s/%s", t->stage, name);
}

static const char *placed(struct trial *t, const char *word)
{
	return starts_with(word, IN_STAGE) ? trial_path(t, word + strlen(IN_STAGE)) : word;
}

static void forget_run(struct trial_run *run)
{
	process_free(&run->process);
	text_free(&run->copy);
	*run = (struct trial_run){ 0 };
}

static void run_side(struct trial *t, enum side side)
{
	const char *home = t->home ? t->home : trial_path(t, STAGE_HOME);
	const char *copy = trial_path(t, STAGE_COPY);
	struct command command = subject_command(t->subjects[side], home, &t->arena);
	struct trial_run *run = &t->runs[side];
	struct pp_error none_written;

	forget_run(run);
	array_for_each(word, &t->arguments.all)
		append(&command.words.all, placed(t, *word));
	array_for_each(change, &t->environment.all)
		append(&command.environment.all, *change);
	if (t->input)
		command.input = placed(t, t->input);
	process_run(&run->process, &command);
	run->fault = find_run_fault(&run->process, &command, &t->rules, &t->arena);
	if (file_read(copy, &run->copy, &none_written) == 0)
		unlink(copy);
	command_free(&command);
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

void trial_free(struct trial *t)
{
	forget_run(&t->runs[SIDE_BAD]);
	forget_run(&t->runs[SIDE_GOOD]);
	array_free(&t->arguments.all);
	array_free(&t->environment.all);
	arena_free(&t->arena);
}
