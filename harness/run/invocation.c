// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/run/invocation.h"

#include "harness/run/binaries.h"
#include "harness/scenario/generate.h"

static const char *scratch_file(const struct invocation *i, const char *suffix)
{
	const char *name = i->run == &i->test->c->first ? "perf" : "second";

	return format(i->arena, "%s/%s%s.data", i->scratch, name, suffix);
}

const char *invocation_copy_path(const struct invocation *i)
{
	return format(i->arena, "%s/copy.data", i->scratch);
}

int invocation_prepare(struct invocation *i, struct pp_error *error)
{
	const struct fixture *fixture = &i->test->fixture;
	const struct test_case *c = i->test->c;
	const char *form = i->run->form, *from;

	if (form && (fixture->kind != FIXTURE_GENERATED || !is_form(form)))
		return fail(
			error,
			"%s: \"second form\" needs a generated fixture, and a form such as le64",
			c->path);
	if (c->selection.is_given && !i->scenario)
		return fail(error, "%s: \"samples\" needs a recorded fixture", c->path);
	i->recording = fixture->recording;
	if (fixture->kind == FIXTURE_GENERATED) {
		i->recording = scratch_file(i, "");
		if (generate_recording(&c->statements, form ? form : fixture->name, i->recording,
				       error) < 0)
			return -1;
	}
	if (c->selection.is_given) {
		from = i->recording;
		i->recording = scratch_file(i, "-selected");
		if (selection_write(&c->selection, i->scenario, from, i->recording, error) < 0)
			return -1;
	}
	if (i->run->rewrite) {
		from = i->recording;
		i->recording = scratch_file(i, "-rewritten");
		if (generate_rewritten(i->run->rewrite, from, i->recording, error) < 0)
			return -1;
	}
	i->uses_scratch = i->recording != fixture->recording;
	return 0;
}

static struct command start_command(const struct invocation *i, const char *arguments)
{
	struct command command = subject_command(i->subject, binaries_home(i), i->arena);

	command.most_output = MOST_TEST_OUTPUT;
	words_add(&command.words, i->arena, arguments);
	array_for_each(change, &i->test->c->environment.all)
		append(&command.environment.all, *change);
	return command;
}

bool invocation_works(const struct invocation *i, const char *arguments)
{
	struct command command = start_command(i, arguments);
	struct process process;

	process_run(&process, &command);
	process_free(&process);
	command_free(&command);
	return process.ending == ENDED_BY_EXIT && !process.code;
}

static void add_option(struct command *command, const char *name, const char *value)
{
	append(&command->words.all, name);
	append(&command->words.all, value);
}

static void add_input(const struct invocation *i, struct command *command)
{
	const struct test_case *c = i->test->c;
	bool is_piped = c->input && same_string(c->input, "recording");
	bool names_binary = binaries_place(i, command);

	if (c->input)
		command->input = is_piped ? i->recording : path_beside(i->arena, c->path, c->input);
	append(&command->words.all, "-f");
	add_option(command, "-i", is_piped ? "-" : i->recording);
	/* Given both, perf reads a vmlinux's symbols from its path, and its code from symfs. */
	if (c->oracle == TRUTH_COPY)
		add_option(command, "-o", invocation_copy_path(i));
	else if (!names_binary)
		binaries_add_options(i, command);
}

/* Output that was cut off ends in a part of a line, which is no wrong value. */
static void drop_unfinished(struct process *process, const struct run_fault *fault)
{
	struct text *out = &process->out;

	if (fault->how == DEVIATION_FLOOD)
		out->size = 0;
	while (is_grave(fault) && out->size && out->data[out->size - 1] != '\n')
		out->size--;
}

static void keep_arguments(struct invocation *i, const struct command *command)
{
	size_t first = i->subject->words.all.count, count = command->words.all.count - first;

	i->arguments.all.at =
		must(arena_copy(i->arena, command->words.all.at + first, count * sizeof(char *)));
	i->arguments.all.count = count;
	i->input = command->input;
}

int invocation_run(struct invocation *i, struct pp_error *error)
{
	const struct test_case *c = i->test->c;
	const struct run_rules rules = {
		.statuses = c->statuses,
		.messages = &c->messages,
		.may_be_silent = c->oracle == TRUTH_COPY,
	};
	struct command command = start_command(i, i->run->arguments);
	/* HOME is the last of the usual changes, and matters only if it holds binaries. */
	size_t usual =
		command.environment.all.count - c->environment.all.count - binaries_are_at_home(i);
	struct text line = { 0 };

	add_input(i, &command);
	keep_arguments(i, &command);
	process_run(&i->process, &command);
	command_print(&line, &command, usual);
	i->command_line = keep_text(i->arena, &line);
	if (i->process.ending != NEVER_STARTED)
		i->fault = find_run_fault(&i->process, &command, &rules, i->arena);
	command_free(&command);
	if (i->process.ending == NEVER_STARTED)
		return fail(error, "cannot run %s: %s", i->command_line, strerror(i->process.code));
	if (i->fault)
		drop_unfinished(&i->process, i->fault);
	return 0;
}
