// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/diff/diff.h"

#include "cmd/commands.h"

enum { DEFAULT_SECONDS = 600, MOST_SECONDS = 86400 };

static int add_subject(void *target, const char *command, struct pp_error *error)
{
	struct diff_options *o = target;

	if (o->subjects[1])
		return fail(error, "diff: --perf is given at most twice");
	o->subjects[o->subjects[0] != NULL] = command;
	return 0;
}

enum status command_diff(int argc, char **argv, const struct global_options *global)
{
	struct diff_options o = {
		.input = "perf.data",
		.cache = global->buildid_dir,
		.seconds = DEFAULT_SECONDS,
	};
	bool ignored;
	const struct option options[] = {
		{ .name = "perf",
		  .argument = "COMMAND",
		  .help = "the first subject; then the second (perfproof)",
		  .parse = add_subject,
		  .target = &o },
		{ .letter = 'i',
		  .name = "input",
		  .argument = "FILE",
		  .help = "the recording (perf.data)",
		  .string = &o.input },
		{ .name = "symfs",
		  .argument = "DIR",
		  .help = "the recorded machine's files",
		  .string = &o.symfs },
		{ .name = "buildid-dir",
		  .argument = "DIR",
		  .help = "the build-id cache (~/.debug)",
		  .string = &o.cache },
		{ .name = "kallsyms",
		  .argument = "FILE",
		  .help = "the kernel's symbols",
		  .string = &o.kallsyms },
		{ .letter = 'k',
		  .name = "vmlinux",
		  .argument = "FILE",
		  .help = "the kernel's ELF file",
		  .string = &o.vmlinux },
		{ .name = "itrace",
		  .argument = "LETTERS",
		  .help = "the samples to make of a trace",
		  .string = &o.itrace },
		{ .name = "timeout",
		  .argument = "SECONDS",
		  .help = "for one run of a subject (600)",
		  NUMBER(&o.seconds, 1, MOST_SECONDS) },
		{ .letter = 'f',
		  .name = "force",
		  .help = "as in perf; a file's owner is never checked",
		  .flag = &ignored },
		{ 0 },
	};
	struct command_line line = {
		.name = "diff",
		.synopsis = "--perf A [--perf B] [OPTION...]",
		.example = "--perf perf -i perf.data",
		.lists = { options },
	};
	struct pp_error error;
	int result = options_parse(&line, argc, argv, &error);

	if (result == OPTIONS_HELPED)
		return STATUS_DONE;
	if (!result)
		result = o.subjects[0] ? diff_run(&o, stdout, &error) :
					 fail(&error, "diff: give --perf a command to compare");
	if (result < 0)
		return report_error(&error);
	return result ? STATUS_FAILED : STATUS_DONE;
}
