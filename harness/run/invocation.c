// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/run/invocation.h"

#include "base/file.h"
#include "harness/adapter/adapter.h"
#include "harness/run/convention.h"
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

const char *invocation_rewritten_path(const struct invocation *i)
{
	return scratch_file(i, "-through");
}

static int generate_others(struct invocation *i, const char *form, struct pp_error *error)
{
	const struct test_case *c = i->test->c;
	const char **paths = must(arena_array(i->arena, c->others.count + 1, sizeof(*paths)));

	i->others.all.at = paths;
	for (size_t n = 0; n < c->others.count; n++) {
		paths[n] = scratch_file(i, format(i->arena, "-other%zu", n + 1));
		if (generate_recording(&c->others.at[n], form, paths[n], error) < 0)
			return -1;
		i->others.all.count++;
	}
	return 0;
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
	if (c->others.count && fixture->kind != FIXTURE_GENERATED)
		return fail(error, "%s: \"other\" needs a generated fixture", c->path);
	if (generate_others(i, form ? form : fixture->name, error) < 0)
		return -1;
	i->recording = fixture->recording;
	if (fixture->kind == FIXTURE_GENERATED) {
		struct statements placed = binaries_place_in_records(site_of(i), &c->statements);

		i->recording = scratch_file(i, "");
		if (generate_recording(&placed, form ? form : fixture->name, i->recording, error) <
		    0)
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
	i->uses_scratch = i->recording != fixture->recording || i->run->through ||
			  binaries_machine(site_of(i)) != fixture->machine;
	return 0;
}

static struct command start_command(const struct invocation *i, const struct subject *program,
				    const char *arguments)
{
	struct command command = subject_command(program, binaries_home(site_of(i)), i->arena);

	command.most_output = MOST_TEST_OUTPUT;
	if (i->seconds)
		command.seconds = i->seconds;
	words_add(&command.words, i->arena, arguments);
	array_for_each(change, &i->test->c->environment.all)
		append(&command.environment.all, *change);
	return command;
}

bool invocation_works(const struct invocation *i, const char *arguments)
{
	struct command command = start_command(i, i->subject, arguments);
	struct process process;

	binaries_place(site_of(i), &command);
	process_run(&process, &command);
	process_free(&process);
	command_free(&command);
	return process.ending == ENDED_BY_EXIT && !process.code;
}

/* A command that is about to be run. */
struct launch {
	const struct subject *program;
	struct command command;
	const struct convention *convention;
	struct run_rules rules;
	bool names_binary;
};

static struct launch start_launch(const struct invocation *i, const struct subject *program,
				  const char *arguments)
{
	struct launch launch = { .program = program,
				 .command = start_command(i, program, arguments) };

	launch.convention = convention_of(&launch.command.words);
	launch.names_binary = binaries_place(site_of(i), &launch.command);
	return launch;
}

static void add_option(struct command *command, const char *name, const char *value)
{
	append(&command->words.all, name);
	append(&command->words.all, value);
}

/* Whether the case itself gives that option, as "-" for a pipe. */
static bool asks_for_pipe(const struct launch *launch, const char *letter, const char *name)
{
	const char *value = option_value(&launch->command.words, letter, name);

	return value && same_string(value, "-");
}

static void add_recording(const struct invocation *i, struct launch *launch, const char *recording)
{
	struct command *command = &launch->command;

	if (!launch->convention->lacks_force)
		append(&command->words.all, "-f");
	if (launch->convention->input == INPUT_BY_OPTION &&
	    !option_value(&command->words, "-i", "--input"))
		add_option(command, "-i", recording);
	/* Given both, perf reads a vmlinux's symbols from its path, and its code from symfs. */
	if (!launch->convention->lacks_symbol_options && !launch->names_binary)
		binaries_add_options(site_of(i), command);
	if (launch->convention->input != INPUT_AS_OPERANDS)
		return;
	append(&command->words.all, recording);
	array_for_each(other, &i->others.all)
		append(&command->words.all, *other);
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

static void note_command(struct invocation *i, const struct launch *launch,
			 struct subject_call *step)
{
	const struct command *command = &launch->command;
	size_t first = launch->program->words.all.count, count = command->words.all.count - first;
	/* HOME is the last of the usual changes, and matters only if it holds binaries. */
	size_t usual = command->environment.all.count - i->test->c->environment.all.count -
		       binaries_are_at_home(site_of(i));
	struct text line = { 0 };

	step->arguments.all.at =
		must(arena_copy(i->arena, command->words.all.at + first, count * sizeof(char *)));
	step->arguments.all.count = count;
	step->input = command->input;
	if (i->command_line)
		text_printf(&line, "%s && ", i->command_line);
	command_print(&line, command, usual);
	i->command_line = keep_text(i->arena, &line);
}

/* Runs it, and frees it. Its process and its fault take the place of any earlier step's. */
static int run_launch(struct invocation *i, struct launch *launch, struct subject_call *step,
		      struct pp_error *error)
{
	struct process *process = &i->process;

	note_command(i, launch, step);
	process_free(process);
	process_run(process, &launch->command);
	if (launch->convention->prints_to_stderr)
		text_add(&process->out, process->err.data, process->err.size);
	if (process->ending != NEVER_STARTED)
		i->fault = find_run_fault(process, &launch->command, &launch->rules, i->arena);
	command_free(&launch->command);
	if (process->ending == NEVER_STARTED)
		return fail(error, "cannot run %s: %s", i->command_line, strerror(process->code));
	return 0;
}

/* The subject rewrites the recording into @result. */
static int run_through(struct invocation *i, const char *result, struct pp_error *error)
{
	struct launch launch = start_launch(i, i->subject, i->run->through);
	bool writes_pipe = asks_for_pipe(&launch, "-o", "--output");
	bool reads_pipe = asks_for_pipe(&launch, "-i", "--input");

	launch.rules.may_be_silent = !writes_pipe;
	launch.command.prints_binary = writes_pipe;
	if (reads_pipe)
		launch.command.input = i->recording;
	else
		add_recording(i, &launch, i->recording);
	if (!writes_pipe)
		add_option(&launch.command, "-o", result);
	if (launch.convention->input == INPUT_FROM_WORKLOAD)
		append(&launch.command.words.all, "true");
	if (run_launch(i, &launch, &i->through, error) < 0)
		return -1;
	if (writes_pipe) {
		i->command_line = format(i->arena, "%s >%s", i->command_line, result);
		if (file_write(result, &i->process.out, error) < 0)
			return -1;
	}
	i->process.out.size = 0;
	i->failed_to_rewrite = i->fault != NULL;
	return 0;
}

static int run_reading(struct invocation *i, const struct subject *reader, const char *recording,
		       struct pp_error *error)
{
	const struct test_case *c = i->test->c;
	struct launch launch = start_launch(i, reader, i->run->arguments);
	bool is_piped = c->input && same_string(c->input, "recording");

	launch.rules = (struct run_rules){
		.statuses = c->statuses,
		.messages = &c->messages,
		.may_be_silent = c->oracle == TRUTH_COPY || c->oracle == TRUTH_REFUSAL,
	};
	if (c->input)
		launch.command.input = is_piped ? recording :
						  path_beside(i->arena, c->path, c->input);
	add_recording(i, &launch, is_piped ? "-" : recording);
	if (c->oracle == TRUTH_COPY)
		add_option(&launch.command, "-o", invocation_copy_path(i));
	if (run_launch(i, &launch, &i->reading, error) < 0)
		return -1;
	if (i->fault)
		drop_unfinished(&i->process, i->fault);
	return 0;
}

static int read_by_perfproof(struct invocation *i, const char *recording, struct pp_error *error)
{
	struct subject perfproof;
	int result = subject_open(&perfproof, NULL, binaries_home(site_of(i)), i->subject->seconds,
				  error);

	if (!result)
		result = run_reading(i, &perfproof, recording, error);
	subject_free(&perfproof);
	return result;
}

int invocation_run(struct invocation *i, struct pp_error *error)
{
	const char *recording = i->recording;

	if (i->run->through) {
		recording = invocation_rewritten_path(i);
		if (run_through(i, recording, error) < 0)
			return -1;
		if (i->failed_to_rewrite)
			return 0;
	}
	if (i->run->is_read_by_perfproof)
		return read_by_perfproof(i, recording, error);
	return run_reading(i, i->subject, recording, error);
}
