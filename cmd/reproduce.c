// SPDX-License-Identifier: LGPL-2.1-or-later
/* perfproof reproduce: a folder that shows one failing test's fault. docs/reporting.md */
#include "harness/reproduce/reproduce.h"

#include <unistd.h>

#include "cmd/commands.h"

enum { DEFAULT_SECONDS = 60, MOST_SECONDS = 86400 };

static int check_usage(const struct reproduce_options *o, int operands, struct pp_error *error)
{
	if (operands > 1 || (!operands && !o->defect))
		return fail(error, "reproduce: name one test, or give --defect NAME");
	if (!o->output || !*o->output)
		return fail(error, "reproduce: give -o a folder to write");
	return 0;
}

enum status command_reproduce(int argc, char **argv, const struct global_options *global)
{
	struct reproduce_options o = { .seconds = DEFAULT_SECONDS };
	const struct option options[] = {
		{ .name = "perf",
		  .argument = "COMMAND",
		  .help = "the subject that fails (perfproof itself)",
		  .string = &o.subject },
		{ .letter = 'o',
		  .name = "output",
		  .argument = "DIR",
		  .help = "the folder to write, which must be new or empty",
		  .string = &o.output },
		{ .name = "defect",
		  .argument = "NAME",
		  .help = "show this defect, on the first test that has it",
		  .string = &o.defect },
		{ .name = "good",
		  .argument = "COMMAND",
		  .help = "a subject that gets it right (perfproof itself)",
		  .string = &o.good },
		{ .letter = 'C',
		  .name = "tree",
		  .argument = "DIR",
		  .help = "a kernel tree, to make the fix a patch (the current folder)",
		  .string = &o.tree },
		{ .name = "fixes",
		  .argument = "TEXT",
		  .help = "the commit that broke it, for a Fixes: line",
		  .string = &o.fixes },
		{ .name = "timeout",
		  .argument = "SECONDS",
		  .help = "for one run of a subject (60)",
		  NUMBER(&o.seconds, 1, MOST_SECONDS) },
		{ .name = "corpus",
		  .argument = "DIR",
		  .help = "as for check",
		  .string = &o.corpus },
		{ .name = "share", .argument = "DIR", .help = "as for check", .string = &o.share },
		{ .name = "guest", .help = "as for check", .flag = &o.in_guest },
		{ 0 },
	};
	const struct command_line line = {
		.name = "reproduce",
		.synopsis = "[OPTION...] -o DIR TEST",
		.example = "--perf perf -o signal unwind/signal/arm64",
		.lists = { options },
		.takes_operands = true,
	};
	struct pp_error error;
	int operands = options_parse(&line, argc, argv, &error), result;

	(void)global;
	if (operands == OPTIONS_HELPED)
		return STATUS_DONE;
	if (operands < 0 || check_usage(&o, operands, &error) < 0)
		return report_error(&error);
	o.test = operands ? argv[0] : NULL;
	if (!o.tree && access("tools/perf", F_OK) == 0)
		o.tree = ".";
	result = reproduce_run(&o, &error);
	if (result < 0)
		return report_error(&error);
	if (!result)
		warn("%s", error.message);
	return result ? STATUS_DONE : STATUS_FAILED;
}
