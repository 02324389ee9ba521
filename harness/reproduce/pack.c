// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/reproduce/pack.h"

#include <unistd.h>

#include "base/file.h"
#include "harness/reduce/stage.h"
#include "harness/run/binaries.h"

#define STAGE_INPUT "input"

struct packer {
	struct replay *replay;
	const struct invocation *run;
	const char *machine; /* the folder that the test's run had, or NULL */
	const char *rewritten; /* the word for what "through" writes */
	struct pp_error *error;
};

static const char *name_of_other(struct packer *p, size_t index)
{
	return format(&p->replay->arena, "other%zu.data", index + 1);
}

/* The word for the replay that stands for a word of the test's command. NULL stays NULL. */
static const char *staged_word(struct packer *p, const char *word)
{
	const struct invocation *run = p->run;
	struct arena *arena = &p->replay->arena;

	if (!word)
		return NULL;
	if (same_string(word, run->recording))
		return IN_STAGE STAGE_RECORDING;
	if (same_string(word, invocation_copy_path(run)))
		return IN_STAGE STAGE_COPY;
	if (same_string(word, invocation_rewritten_path(run)))
		return p->rewritten;
	for (size_t i = 0; i < run->others.all.count; i++)
		if (same_string(word, run->others.all.at[i]))
			return format(arena, IN_STAGE "%s", name_of_other(p, i));
	if (p->machine && starts_with(word, p->machine) && word[strlen(p->machine)] == '/')
		return format(arena, IN_STAGE "%s", word + strlen(p->machine) + 1);
	/* An empty folder, which keeps the subject from the host's binaries. */
	if (starts_with(word, run->scratch))
		return IN_STAGE STAGE_SYMFS;
	return word;
}

static struct replay_step staged_step(struct packer *p, const struct subject_call *call)
{
	struct replay_step step = { .input = staged_word(p, call->input) };

	array_for_each(word, &call->arguments.all)
		append(&step.arguments.all, staged_word(p, *word));
	return step;
}

static void add_environment(struct packer *p)
{
	struct replay *replay = p->replay;
	struct command command = { 0 };

	array_for_each(change, &p->run->test->c->environment.all)
		append(&command.environment.all, *change);
	binaries_place(site_of(p->run), &command);
	array_for_each(change, &command.environment.all) {
		int length = (int)length_to_value(*change);

		append(&replay->environment.all, format(&replay->arena, "%.*s%s", length, *change,
							staged_word(p, *change + length)));
	}
	command_free(&command);
}

static void add_preparations(struct packer *p)
{
	array_for_each(line, &p->run->test->c->preparations.all) {
		struct command command = { 0 };
		struct replay_step step;

		words_add(&command.words, &p->replay->arena, *line);
		binaries_place(site_of(p->run), &command);
		step = staged_step(p, &(struct subject_call){ .arguments = command.words });
		step.may_fail = true;
		append(&p->replay->steps, step);
		command_free(&command);
	}
}

static void add_commands(struct packer *p, enum last_command last)
{
	const struct test_case *c = p->run->test->c;
	struct replay *replay = p->replay;
	struct replay_step step;

	add_environment(p);
	add_preparations(p);
	step = staged_step(p, &p->run->through);
	if (step.arguments.all.count && !words_contain(&step.arguments, p->rewritten))
		step.output = p->rewritten;
	replay->rules = (struct run_rules){ .may_be_silent = !step.output };
	if (last == LAST_IS_READING) {
		if (step.arguments.all.count)
			append(&replay->steps, step);
		step = staged_step(p, &p->run->reading);
		replay->rules = (struct run_rules){
			.statuses = c->statuses,
			.messages = &c->messages,
			.may_be_silent = c->oracle == TRUTH_COPY,
		};
	}
	replay->arguments = step.arguments;
	replay->input = step.input;
	replay->prints_binary = step.output != NULL;
}

/* Slashes make up the length, so that no record has to change its size. */
static int move_paths(struct packer *p, const char *path)
{
	const char *machine = absolute_path(&p->replay->arena, p->machine);
	size_t length = strlen(machine), new_length = strlen(CURRENT_FOLDER);
	struct text content = { 0 };
	int result = file_read(path, &content, p->error);

	for (char *at; !result && content.size && length >= new_length &&
		       (at = memmem(content.data, content.size, machine, length));) {
		for (size_t i = 0; i < length; i++)
			at[i] = (char)(i < new_length ? CURRENT_FOLDER[i] : '/');
		p->replay->is_in_place = true;
	}
	if (!result)
		result = file_write(path, &content, p->error);
	text_free(&content);
	return result;
}

static int add_recording(struct packer *p, const char *from, const char *name)
{
	const struct test *test = p->run->test;

	if (stage_add(p->replay, from, name, p->error) < 0)
		return -1;
	if (!p->machine || test->fixture.kind != FIXTURE_GENERATED)
		return 0;
	return move_paths(p, replay_path(p->replay, name));
}

static int add_recordings(struct packer *p)
{
	const struct invocation *run = p->run;
	struct replay *replay = p->replay;
	int result = add_recording(p, run->recording, STAGE_RECORDING);

	for (size_t i = 0; !result && i < run->others.all.count; i++)
		result = add_recording(p, run->others.all.at[i], name_of_other(p, i));
	if (!result && replay->input && !starts_with(replay->input, IN_STAGE)) {
		result = stage_add(replay, replay->input, STAGE_INPUT, p->error);
		replay->input = IN_STAGE STAGE_INPUT;
	}
	return result;
}

/* The subject has written to the test's own machine, so that is made once more. */
static int add_machine(struct packer *p)
{
	static const char *const of_fixture[] = { STAGE_SYMFS, STAGE_KALLSYMS, STAGE_HOME };
	struct invocation fresh = *p->run;
	struct replay *replay = p->replay;
	struct words paths = { 0 };
	int result;

	fresh.scratch = format(&replay->arena, "%s/fresh", p->run->scratch);
	result = binaries_write_machine(site_of(&fresh), p->error);
	if (same_string(binaries_machine(site_of(&fresh)), p->machine))
		for (size_t i = 0; i < ARRAY_SIZE(of_fixture); i++)
			words_add_paths(&paths, &replay->arena, p->machine, of_fixture[i]);
	else
		words_add_paths(&paths, &replay->arena, binaries_machine(site_of(&fresh)), "*");
	array_for_each(path, &paths.all)
		if (!result)
			result = stage_add(replay, *path, last_component(*path), p->error);
	remove_tree(fresh.scratch);
	array_free(&paths.all);
	return result;
}

int pack_run(struct replay *replay, const struct invocation *run, enum last_command last,
	     struct pp_error *error)
{
	struct packer p = {
		.replay = replay,
		.run = run,
		.machine = binaries_machine(site_of(run)),
		.rewritten = last == LAST_IS_READING ? IN_STAGE STAGE_REWRITTEN :
						       IN_STAGE STAGE_COPY,
		.error = error,
	};

	remove_tree(replay->stage);
	replay_reset(replay);
	add_commands(&p, last);
	if (stage_make(replay, error) < 0 || add_recordings(&p) < 0)
		return -1;
	return p.machine ? add_machine(&p) : 0;
}
