// SPDX-License-Identifier: LGPL-2.1-or-later
/* perfproof reduce: a reproducer from the user's own recording. docs/reporting.md */
#include "base/parse.h"
#include "cmd/commands.h"
#include "harness/reproduce/own.h"

enum { DEFAULT_TIMEOUT = 600, DEFAULT_BUDGET = 40, MOST_SECONDS = 86400 };

static int name_subject(void *subjects, const char *command, struct pp_error *error)
{
	const char **first = subjects, **second = first + 1;

	if (*second)
		return fail(error, "reduce: --perf is given at most twice");
	*(*first ? second : first) = command;
	return 0;
}

static int check_usage(const struct reduce_options *o, struct pp_error *error)
{
	const char *only = o->search.only;

	if (!o->subjects[SIDE_BAD])
		return fail(error, "reduce: give --perf the command that is wrong");
	if (!o->output || !*o->output)
		return fail(error, "reduce: give -o a folder to write");
	if (only && word_index("script report header", " ", only) < 0)
		return fail(error, "--only %s: expected script, report or header", only);
	return 0;
}

enum status command_reduce(int argc, char **argv, const struct global_options *global)
{
	struct reduce_options o = {
		.search = { .input = "perf.data", .symbols = { .cache = global->buildid_dir } },
		.seconds = DEFAULT_TIMEOUT,
		.budget = DEFAULT_BUDGET,
	};
	struct symbol_sources *symbols = &o.search.symbols;
	const struct option options[] = {
		{ .name = "perf",
		  .argument = "COMMAND",
		  .help = "the wrong subject; then the right one (perfproof)",
		  .parse = name_subject,
		  .target = o.subjects },
		{ .letter = 'i',
		  .name = "input",
		  .argument = "FILE",
		  .help = "the recording (perf.data)",
		  .string = &o.search.input },
		{ .letter = 'o',
		  .name = "output",
		  .argument = "DIR",
		  .help = "the folder to write, which must be new or empty",
		  .string = &o.output },
		{ .name = "scrub",
		  .help = "replace the names and memory that are not needed",
		  .flag = &o.scrubs },
		{ .name = "only",
		  .argument = "OUTPUT",
		  .help = "compare only script, report or header",
		  .string = &o.search.only },
		{ .name = "kind",
		  .argument = "TEXT",
		  .help = "the kind of difference, in the words of diff",
		  .string = &o.search.kind },
		{ .name = "seconds",
		  .argument = "N",
		  .help = "stop making it smaller after so long (40)",
		  NUMBER(&o.budget, 1, MOST_SECONDS) },
		{ .name = "timeout",
		  .argument = "SECONDS",
		  .help = "for one run of a subject (600)",
		  NUMBER(&o.seconds, 1, MOST_SECONDS) },
		{ .name = "symfs",
		  .argument = "DIR",
		  .help = "the recorded machine's files",
		  .string = &symbols->symfs },
		{ .name = "buildid-dir",
		  .argument = "DIR",
		  .help = "the build-id cache (~/.debug)",
		  .string = &symbols->cache },
		{ .name = "kallsyms",
		  .argument = "FILE",
		  .help = "the kernel's symbols",
		  .string = &symbols->kallsyms },
		{ .letter = 'k',
		  .name = "vmlinux",
		  .argument = "FILE",
		  .help = "the kernel's ELF file",
		  .string = &symbols->vmlinux },
		{ .name = "itrace",
		  .argument = "LETTERS",
		  .help = "the samples to make of a trace",
		  .string = &o.search.itrace },
		{ 0 },
	};
	const struct command_line line = {
		.name = "reduce",
		.synopsis = "--perf A [--perf B] [OPTION...] -o DIR",
		.example = "--perf perf -i perf.data --scrub -o small",
		.lists = { options },
	};
	struct pp_error error;
	int result = options_parse(&line, argc, argv, &error);

	if (result == OPTIONS_HELPED)
		return STATUS_DONE;
	if (result < 0 || check_usage(&o, &error) < 0)
		return report_error(&error);
	result = reduce_run(&o, &error);
	if (!result)
		warn("%s", error.message);
	if (result < 0)
		return report_error(&error);
	return result ? STATUS_DONE : STATUS_FAILED;
}
