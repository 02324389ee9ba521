// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/diff/diff.h"

#include <errno.h>
#include <sys/stat.h>

#include "harness/diff/kinds.h"
#include "harness/expect/reference.h"
#include "harness/scenario/recording.h"
#include "harness/subject/fault.h"
#include "harness/subject/subject.h"
#include "util/orphans.h"

/* The outputs that are compared. B's is the expected one. */
static const struct part {
	const struct adapter *adapter;
	const char *arguments;
	bool may_be_empty; /* a recording may have no samples, but it has a header */
} parts[] = {
	{ .adapter = &header_adapter, .arguments = "report --header-only -I" },
	{ .adapter = &script_adapter,
	  .arguments = "script --no-inline --ns",
	  .may_be_empty = true },
	{ .adapter = &table_adapter,
	  .arguments = "report --stdio --no-children --no-inline -g none -n --sort comm,dso,sym",
	  .may_be_empty = true },
};

enum { SUBJECT_A, SUBJECT_B, NR_SUBJECTS };

struct differ {
	const struct diff_options *options;
	struct subject subjects[NR_SUBJECTS];
	struct mapped_files files;
	FILE *file;
	size_t kinds, silent_runs;
	struct arena arena;
};

static void add_option(struct differ *d, struct command *command, const char *name,
		       const char *value)
{
	if (value)
		append(&command->words.all, format(&d->arena, "%s=%s", name, value));
}

/*
 * NULL if it succeeded, or else how it ended. The user's own home directory stays, for its
 * build-id cache.
 */
static const char *run(struct differ *d, size_t who, const struct part *part,
		       struct process *process)
{
	const struct diff_options *o = d->options;
	const char *home = getenv("HOME") ? getenv("HOME") : "/";
	struct command command = subject_command(&d->subjects[who], home, &d->arena);
	const struct run_rules rules = { .may_be_silent = part->may_be_empty };
	const struct run_fault *fault;

	if (o->cache) {
		append(&command.words.all, "--buildid-dir");
		append(&command.words.all, o->cache);
	}
	words_add(&command.words, &d->arena, part->arguments);
	append(&command.words.all, "-f");
	add_option(d, &command, "--input", o->input);
	add_option(d, &command, "--symfs", o->symfs);
	add_option(d, &command, "--kallsyms", o->kallsyms);
	add_option(d, &command, "--vmlinux", o->vmlinux);
	add_option(d, &command, "--itrace", o->itrace);
	process_run(process, &command);
	fault = find_run_fault(process, &command, &rules, &d->arena);
	command_free(&command);
	d->silent_runs += !process->out.size;
	return fault ? format(&d->arena, "%s%s", fault->text,
			      process_last_words(process, &d->arena)) :
		       NULL;
}

static void print_line(struct differ *d, const char *label, const char *text)
{
	fprintf(d->file, "    %-6s %s\n", label, make_printable(format(&d->arena, "%.300s", text)));
}

static void print_kind(struct differ *d, const char *part, size_t count, const char *kind,
		       struct difference_text first)
{
	d->kinds++;
	fprintf(d->file, "%s: %s: %zu\n", part, make_printable(format(&d->arena, "%s", kind)),
		count);
	print_line(d, "first", first.where);
	print_line(d, "A", first.got);
	print_line(d, "B", first.expected);
}

static void print_outcome(struct differ *d, const struct adapter *adapter,
			  const struct outcome *outcome)
{
	struct difference_kinds kinds;

	sort_into_kinds(&kinds, outcome, &d->arena);
	array_for_each(kind, &kinds.all)
		print_kind(d, adapter->name, kind->count, kind->name,
			   difference_describe(kind->first, &d->arena));
	if (!kinds.all.count && !outcome->marks.count)
		fprintf(d->file, "%s: neither gives any %s\n", adapter->name, adapter->noun);
	else if (!kinds.all.count)
		fprintf(d->file, "%s: all %zu %s agree\n", adapter->name, outcome->marks.count,
			adapter->noun);
	array_free(&kinds.all);
}

static void compare_texts(struct differ *d, const struct part *part, const char *a, const char *b)
{
	struct expectation expected = { .frames = { .files = &d->files } };
	struct outcome outcome = { 0 };
	struct words arguments = { 0 };
	struct facts seen = { 0 };
	const struct reference reference = {
		.adapter = part->adapter,
		.arguments = &arguments,
		.text = b,
		.is_stored = true,
	};

	words_add(&arguments, &d->arena, part->arguments);
	adapter_read(part->adapter, &seen, &arguments, a);
	expect_reference(&expected, &seen, &reference);
	compare_facts(&expected, &seen, &outcome);
	print_outcome(d, part->adapter, &outcome);
	outcome_free(&outcome);
	facts_free(&seen);
	expectation_free(&expected);
	array_free(&arguments.all);
}

static void compare(struct differ *d, const struct part *part)
{
	struct process a, b;
	const char *ending_a = run(d, SUBJECT_A, part, &a), *ending_b = run(d, SUBJECT_B, part, &b);
	const struct difference_text endings = {
		.where = "the run",
		.expected = ending_b ? ending_b : "succeeded",
		.got = ending_a ? ending_a : "succeeded",
	};

	if (ending_a || ending_b)
		print_kind(d, part->adapter->name, !!ending_a + !!ending_b, "runs that failed",
			   endings);
	compare_texts(d, part, text_string(&a.out), text_string(&b.out));
	process_free(&a);
	process_free(&b);
}

static void note_maps(void *files, const struct header *header, const struct record *record)
{
	(void)header;
	mapped_files_add(files, record);
}

static void introduce(struct differ *d, char letter, const struct subject *subject)
{
	fprintf(d->file, "%c is %s\n", letter, subject_describe(subject, &d->arena));
}

static int check_input(const char *path, struct pp_error *error)
{
	bool piped = same_string(path, "-");
	struct stat st;

	if (!piped && stat(path, &st) < 0)
		return fail(error, "%s: %s", path, strerror(errno));
	if (piped || S_ISFIFO(st.st_mode))
		return fail(error, "%s: diff reads the recording several times; save it as a file",
			    path);
	return 0;
}

int diff_run(const struct diff_options *o, FILE *file, struct pp_error *error)
{
	struct differ d = { .options = o, .file = file };
	int result = check_input(o->input, error);

	catch_stop_signals();
	orphans_adopt();
	for (size_t who = 0; !result && who < NR_SUBJECTS; who++)
		result = subject_open(&d.subjects[who], o->subjects[who], "/",
				      (unsigned int)o->seconds, error);
	if (!result) {
		introduce(&d, 'A', &d.subjects[SUBJECT_A]);
		introduce(&d, 'B', &d.subjects[SUBJECT_B]);
		recording_visit(o->input, note_maps, &d.files);
	}
	for (size_t i = 0; !result && !stop_signal && i < ARRAY_SIZE(parts); i++)
		compare(&d, &parts[i]);
	if (!result && (stop_signal || d.silent_runs == NR_SUBJECTS * ARRAY_SIZE(parts)))
		result = fail(error, "%s: %s", o->input,
			      stop_signal ? "interrupted" : "neither subject can read it");
	subject_free(&d.subjects[SUBJECT_A]);
	subject_free(&d.subjects[SUBJECT_B]);
	mapped_files_free(&d.files);
	arena_free(&d.arena);
	return result < 0 ? -1 : d.kinds > 0;
}
