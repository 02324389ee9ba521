// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/diff.h"

#include <errno.h>
#include <sys/stat.h>

#include "harness/compare.h"
#include "harness/subject.h"

struct differ {
	const struct diff_options *options;
	struct subject subjects[2];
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

/* The user's own home directory stays, for its build-id cache. */
static void run(struct differ *d, size_t who, enum output_kind kind, struct process *process)
{
	static const char *const arguments[] = {
		[OUTPUT_SCRIPT] = "script --no-inline --ns",
		[OUTPUT_REPORT] =
			"report --stdio --no-children --no-inline -g none -n --sort comm,dso,sym",
		[OUTPUT_HEADER] = "report --header-only -I"
	};
	const struct diff_options *o = d->options;
	struct command command = subject_command(&d->subjects[who],
						 getenv("HOME") ? getenv("HOME") : "/", &d->arena);

	if (o->cache) {
		append(&command.words.all, "--buildid-dir");
		append(&command.words.all, o->cache);
	}
	words_add(&command.words, &d->arena, arguments[kind]);
	append(&command.words.all, "-f");
	add_option(d, &command, "--input", o->input);
	add_option(d, &command, "--symfs", o->symfs);
	add_option(d, &command, "--kallsyms", o->kallsyms);
	add_option(d, &command, "--vmlinux", o->vmlinux);
	add_option(d, &command, "--itrace", o->itrace);
	process_run(process, &command);
	command_free(&command);
}

static void print_line(struct differ *d, const char *label, const char *text)
{
	fprintf(d->file, "    %-6s %s\n", label, make_printable(format(&d->arena, "%.300s", text)));
}

static void print_kind(struct differ *d, const char *part, size_t count, const char *kind,
		       const struct difference *first)
{
	d->kinds++;
	fprintf(d->file, "%s: %s: %zu\n", part, kind, count);
	print_line(d, "first", first->where);
	print_line(d, "A", first->got);
	print_line(d, "B", first->expected);
}

static const char *kind_of(const struct outcome *o, size_t item)
{
	if (o->marks.items.at[item].verdict == RIGHT)
		return "";
	if (o->differences.at[item].kind)
		return o->differences.at[item].kind;
	return o->marks.items.at[item].verdict == MISSING ? "values that A lacks" :
							    "values that differ";
}

static void print_outcome(struct differ *d, const char *part, const struct outcome *o)
{
	struct words told = { 0 };

	append(&told.all, "");
	for (size_t i = 0; i < o->marks.items.count; i++) {
		size_t count = 0;

		if (words_contain(&told, kind_of(o, i)))
			continue;
		append(&told.all, kind_of(o, i));
		for (size_t other = i; other < o->marks.items.count; other++)
			count += same_string(kind_of(o, other), kind_of(o, i));
		print_kind(d, part, count, kind_of(o, i), &o->differences.at[i]);
	}
	if (o->marks.extras)
		print_kind(d, part, o->marks.extras, "lines that B lacks", &o->extra);
	else if (!o->marks.items.count)
		fprintf(d->file, "%s: neither gives any %s\n", part, o->noun);
	else if (marks_pass(&o->marks))
		fprintf(d->file, "%s: all %zu %s agree\n", part, o->marks.items.count, o->noun);
	array_free(&told.all);
}

static const char *ending_of(struct differ *d, struct process *p, enum output_kind kind)
{
	const char *problem = process_problem(p, (unsigned int)d->options->seconds, &d->arena);

	if (!problem && p->code)
		problem = format(&d->arena, "exited with status %d", p->code);
	/* A recording may have no samples, but it has a header. */
	if (!problem && !p->out.size && kind == OUTPUT_HEADER)
		problem = "printed nothing";
	d->silent_runs += !p->out.size;
	return problem ? format(&d->arena, "%s%s", problem, process_last_words(p, &d->arena)) :
			 NULL;
}

static void compare(struct differ *d, enum output_kind kind)
{
	struct outcome outcome = { 0 };
	struct process runs[2];
	const char *endings[2];

	for (size_t who = 0; who < 2; who++) {
		run(d, who, kind, &runs[who]);
		endings[who] = ending_of(d, &runs[who], kind);
	}
	if (endings[0] || endings[1])
		print_kind(d, output_kind_names[kind], !!endings[0] + !!endings[1],
			   "runs that failed",
			   &(struct difference){ "the run", endings[1] ? endings[1] : "succeeded",
						 endings[0] ? endings[0] : "succeeded" });
	compare_outputs(&(struct comparison){ &outcome, kind }, text_string(&runs[1].out),
			text_string(&runs[0].out));
	print_outcome(d, output_kind_names[kind], &outcome);
	outcome_free(&outcome);
	process_free(&runs[0]);
	process_free(&runs[1]);
}

static void introduce(struct differ *d, char letter, const struct subject *subject)
{
	fprintf(d->file, "%c is %s (%s)\n", letter, subject->given ? subject->given : "perfproof",
		subject->version ? subject->version : "it gives no version");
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
	static const enum output_kind kinds[] = { OUTPUT_HEADER, OUTPUT_SCRIPT, OUTPUT_REPORT };
	struct differ d = { o, .file = file };
	int result = check_input(o->input, error);

	catch_stop_signals();
	for (size_t who = 0; !result && who < 2; who++)
		result = subject_probe(&d.subjects[who], o->subjects[who], "/",
				       (unsigned int)o->seconds, error);
	if (!result) {
		introduce(&d, 'A', &d.subjects[0]);
		introduce(&d, 'B', &d.subjects[1]);
	}
	for (size_t i = 0; !result && !stop_signal && i < ARRAY_SIZE(kinds); i++)
		compare(&d, kinds[i]);
	if (!result && (stop_signal || d.silent_runs == 2 * ARRAY_SIZE(kinds)))
		result = fail(error, "%s: %s", o->input,
			      stop_signal ? "interrupted" : "neither subject can read it");
	subject_free(&d.subjects[0]);
	subject_free(&d.subjects[1]);
	arena_free(&d.arena);
	return result < 0 ? -1 : d.kinds > 0;
}
