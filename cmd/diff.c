// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/diff/diff.h"

#include "cmd/commands.h"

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
	struct diff_options o = { .input = "perf.data",
				  .cache = global->buildid_dir,
				  .seconds = 600 };
	bool ignored;
	const struct option options[] = {
		{ 0, "perf", "COMMAND", "the first subject; then the second (perfproof)",
		  .parse = add_subject, .target = &o },
		{ 'i', "input", "FILE", "the recording (perf.data)", .string = &o.input },
		{ 0, "symfs", "DIR", "the recorded machine's files", .string = &o.symfs },
		{ 0, "buildid-dir", "DIR", "the build-id cache (~/.debug)", .string = &o.cache },
		{ 0, "kallsyms", "FILE", "the kernel's symbols", .string = &o.kallsyms },
		{ 'k', "vmlinux", "FILE", "the kernel's ELF file", .string = &o.vmlinux },
		{ 0, "itrace", "LETTERS", "the samples to make of a trace", .string = &o.itrace },
		{ 0, "timeout", "SECONDS", "for one run of a subject (600)",
		  NUMBER(&o.seconds, 1, 86400) },
		{ 'f', "force", NULL, "as in perf; a file's owner is never checked",
		  .flag = &ignored },
		{ 0 },
	};
	struct command_line line = {
		"diff", "--perf A [--perf B] [OPTION...]", "--perf perf -i perf.data", { options }
	};
	struct pp_error error;
	int result = options_parse(&line, argc, argv, &error);

	if (result == OPTIONS_HELPED)
		return STATUS_DONE;
	if (!result)
		result = o.subjects[0] ? diff_run(&o, stdout, &error) :
					 fail(&error, "diff: give --perf a command to compare");
	return result < 0 ? report_error(&error) : result ? STATUS_FAILED : STATUS_DONE;
}
