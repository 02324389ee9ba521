// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/trial.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/hash.h"
#include "harness/generate.h"

/* Such a machine has its binaries as "perf archive" brings them: in the home directory's cache. */
static bool has_own_home(struct trial *t)
{
	const char *machine = t->test->fixture.machine;

	return machine && access(format(&t->outcome.arena, "%s/home", machine), F_OK) == 0;
}

static const char *printed_path(struct trial *t)
{
	return format(&t->outcome.arena, "%s/%s", t->test->fixture.directory, t->test->c->printed);
}

static const char *copy_path(struct trial *t)
{
	return format(&t->outcome.arena, "%s/copy.data", t->scratch);
}

static struct command start_command(struct trial *t, const char *arguments)
{
	struct arena *arena = &t->outcome.arena;
	const char *machine = t->test->fixture.machine;
	const char *home = format(arena, "%s/home", has_own_home(t) ? machine : t->scratch);
	struct command command = subject_command(t->subject, home, arena);

	if (t->test->c->subject) {
		command.words.all.count = 0;
		words_add(&command.words, arena, t->test->c->subject);
	}

	words_add(&command.words, arena, arguments);
	array_for_each(change, &t->test->c->environment.all)
		append(&command.environment.all, *change);
	return command;
}

static bool command_works(struct trial *t, const char *arguments)
{
	struct command command = start_command(t, arguments);
	struct process process;

	process_run(&process, &command);
	process_free(&process);
	command_free(&command);
	return process.ending == ENDED_BY_EXIT && !process.code;
}

static const char *reason_to_skip(struct trial *t)
{
	const struct test_case *c = t->test->c;
	const struct subject *subject = t->subject;
	struct arena *arena = &t->outcome.arena;

	if (c->in_guest && !t->in_guest)
		return "it runs only in a guest";
	if (c->printed && access(printed_path(t), F_OK) != 0)
		return format(arena, "the machine printed no %s", c->printed);
	if (c->subject && !command_works(t, "version"))
		return format(arena, "%s is not installed", c->subject);
	if (c->architectures.all.count && !words_contain(&c->architectures, subject->identity.arch))
		return format(arena, "it needs a subject built for %s", c->architectures.all.at[0]);
	array_for_each(feature, &c->features.all)
		if (words_contain(&subject->absent, *feature))
			return format(arena, "the subject was built without %s", *feature);
	array_for_each(arguments, &c->commands.all)
		if (!command_works(t, *arguments))
			return format(arena, "the subject cannot run \"%s\" here", *arguments);
	return NULL;
}

static const char *prepare_recording(struct trial *t, const struct case_run *run, const char *name,
				     struct pp_error *error)
{
	const struct fixture *fixture = &t->test->fixture;
	struct arena *arena = &t->outcome.arena;
	const char *path = fixture->recording, *rewritten;

	if (run->form && (fixture->kind != FIXTURE_GENERATED || !is_form(run->form))) {
		(void)fail(error,
			   "%s: \"second form\" needs a generated fixture, and a form such as le64",
			   t->test->c->path);
		return NULL;
	}
	if (fixture->kind == FIXTURE_GENERATED) {
		path = format(arena, "%s/%s.data", t->scratch, name);
		if (generate_recording(&t->test->c->statements,
				       run->form ? run->form : fixture->name, path, error) < 0)
			return NULL;
	}
	t->outcome.uses_scratch |= run->rewrite || fixture->kind == FIXTURE_GENERATED;
	if (!run->rewrite)
		return path;
	rewritten = format(arena, "%s/%s-rewritten.data", t->scratch, name);
	return generate_rewritten(run->rewrite, path, rewritten, error) < 0 ? NULL : rewritten;
}

/* Without binaries of its own a recording gets an empty symfs, so that the host's play no part. */
static void add_input(struct trial *t, struct command *command, const char *recording)
{
	const struct test_case *c = t->test->c;
	const char *machine = t->test->fixture.machine;
	struct arena *arena = &t->outcome.arena;
	const char *kallsyms = machine ? format(arena, "%s/kallsyms", machine) : "";
	bool names_binary = false;

	array_for_each(word, &command->words.all) {
		if (machine && starts_with(*word, "symfs/")) {
			*word = format(arena, "%s/%s", machine, *word);
			names_binary = true;
		}
	}
	if (c->input && same_string(c->input, "recording"))
		command->input = recording;
	else if (c->input)
		command->input = path_beside(arena, c->path, c->input);
	words_add(&command->words, arena, "-f -i");
	append(&command->words.all, command->input == recording ? "-" : recording);
	if (c->oracle == TRUTH_COPY) {
		append(&command->words.all, "-o");
		append(&command->words.all, copy_path(t));
		return;
	}
	/* Given both, perf reads a vmlinux's symbols from its path, and its code from symfs. */
	if (has_own_home(t) || names_binary)
		return;
	append(&command->words.all, "--symfs");
	append(&command->words.all,
	       machine ? format(arena, "%s/symfs", machine) : format(arena, "%s/home", t->scratch));
	if (access(kallsyms, F_OK) == 0) {
		append(&command->words.all, "--kallsyms");
		append(&command->words.all, kallsyms);
	}
}

static void judge_run(struct trial *t, const char *who, struct process *p)
{
	const struct test_case *c = t->test->c;
	struct outcome *o = &t->outcome;
	struct arena *arena = &o->arena;
	const char *problem = process_problem(p, t->subject->seconds, arena);

	if (!problem && !c->statuses[p->code])
		problem = format(arena, "exited with status %d", p->code);
	else if (!problem && !p->out.size && c->oracle != TRUTH_COPY)
		problem = "printed nothing";
	array_for_each(message, &c->messages.all)
		if (!problem && !strstr(text_string(&p->err), *message))
			problem = format(arena, "did not say \"%s\"", *message);
	if (!problem || o->run_problem)
		return;
	o->marks.run = p->ending == ENDED_BY_EXIT ? MISSING : WRONG;
	o->run_problem = format(arena, "%s %s%s", who, problem, process_last_words(p, arena));
}

static int run_subject(struct trial *t, const struct case_run *run, struct process *process,
		       struct pp_error *error)
{
	bool is_first = run == &t->test->c->first;
	const char *recording = prepare_recording(t, run, is_first ? "perf" : "second", error);
	struct outcome *o = &t->outcome;
	struct text line = { 0 };
	struct command command;

	if (!recording)
		return -1;
	command = start_command(t, run->arguments);
	add_input(t, &command, recording);
	process_run(process, &command);
	if (!is_first)
		text_printf(&line, "%s; ", o->command);
	/* HOME is the last of the usual changes, and matters only if it holds binaries. */
	command_print(&line, &command,
		      command.environment.all.count - t->test->c->environment.all.count -
			      has_own_home(t));
	o->command = keep_text(&o->arena, &line);
	command_free(&command);
	if (process->ending == NEVER_STARTED)
		return fail(error, "cannot run %s: %s", o->command, strerror(process->code));
	judge_run(t, is_first ? "the subject" : "in the second run, the subject", process);
	return 0;
}

static int judge(struct trial *t, const char *output, struct pp_error *error)
{
	static int (*const of_recorded[])(const struct hearing *) = {
		[TRUTH_STACKS] = judge_stacks,	   [TRUTH_STEPS] = judge_steps,
		[TRUTH_TRACE] = judge_trace,	   [TRUTH_RECORDS] = judge_records,
		[PARITY_ORIGIN] = judge_by_origin,
	};
	const struct hearing hearing = { t->test, output, &t->outcome, error };
	const struct test_case *c = t->test->c;
	enum fixture_kind kind = t->test->fixture.kind;
	struct process second = { 0 };
	int result;

	switch (c->oracle) {
	case TRUTH_VALUES:
		return judge_values(&hearing);
	case TRUTH_COUNT:
		return kind == FIXTURE_CORPUS ?
			       judge_count(&hearing) :
			       fail(error, "%s: only a corpus has counts", c->path);
	case TRUTH_COPY:
		return kind == FIXTURE_GENERATED ?
			       judge_copy(&hearing, copy_path(t)) :
			       fail(error, "%s: this oracle needs a generated fixture", c->path);
	case GOLDEN:
		return judge_by_golden(&hearing, t->subject->is_perfproof);
	case PARITY_SECOND:
		result = run_subject(t, &c->second, &second, error);
		if (!result)
			result = judge_by_second(&hearing, text_string(&second.out));
		process_free(&second);
		return result;
	default:
		if (kind != FIXTURE_RECORDED)
			return fail(error, "%s: this oracle needs a recorded fixture", c->path);
		return of_recorded[c->oracle](&hearing);
	}
}

static int digest_fixture(struct trial *t, struct pp_error *error)
{
	const char *recording = t->test->fixture.recording;
	struct text content = { 0 };
	struct stat st;
	int result = 0;

	if (recording && !t->test->c->printed && (stat(recording, &st) < 0 || !S_ISDIR(st.st_mode)))
		result = file_read(recording, &content, error);
	t->outcome.marks.digest =
		hash_bytes(t->test->c->statements.digest, content.data, content.size);
	text_free(&content);
	return result;
}

static int read_printed(struct trial *t, struct process *process, struct pp_error *error)
{
	t->outcome.command = format(&t->outcome.arena, "cat %s", printed_path(t));
	return file_read(printed_path(t), &process->out, error);
}

static int try(struct trial *t, struct pp_error *error)
{
	struct outcome *o = &t->outcome;
	struct process process = { 0 };
	int result;

	if (mkdir(t->scratch, 0700) < 0 ||
	    mkdir(format(&o->arena, "%s/home", t->scratch), 0700) < 0)
		return fail(error, "%s: %s", t->scratch, strerror(errno));
	o->skip_reason = reason_to_skip(t);
	o->marks.skipped = o->skip_reason;
	if (o->marks.skipped)
		return 0;
	result = digest_fixture(t, error);
	if (!result)
		result = t->test->c->printed ? read_printed(t, &process, error) :
					       run_subject(t, &t->test->c->first, &process, error);
	if (!result)
		result = judge(t, text_string(&process.out), error);
	process_free(&process);
	if (!result && !o->marks.items.count)
		return fail(error, "%s: it expects nothing of %s, so it could not fail",
			    t->test->c->path, t->test->fixture.name);
	return result;
}

void trial_run(struct trial *t)
{
	struct pp_error error;

	if (try(t, &error) < 0)
		t->outcome.broken = must(arena_strdup(&t->outcome.arena, error.message));
}
