// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/run/check.h"

#include "cmd/commands.h"
#include "cmd/shard.h"

enum { DEFAULT_SECONDS = 60, MOST_SECONDS = 86400, MOST_JOBS = 256 };

enum status command_check(int argc, char **argv, const struct global_options *global)
{
	static const enum status statuses[] = { [CHECK_PASSED] = STATUS_DONE,
						[CHECK_FAILED] = STATUS_FAILED,
						[CHECK_ALL_SKIPPED] = STATUS_ALL_SKIPPED };
	struct check_options o = { 0 };
	u64 jobs = 0, seconds = DEFAULT_SECONDS;
	const struct option options[] = {
		{ .name = "perf",
		  .argument = "COMMAND",
		  .help = "the subject (perfproof itself)",
		  .string = &o.subject },
		{ .name = "baseline",
		  .argument = "FILE",
		  .help = "compare with it; none fails known defects too",
		  .string = &o.baseline },
		{ .name = "save-baseline",
		  .argument = "FILE",
		  .help = "write what it gets wrong",
		  .string = &o.save_baseline },
		{ .name = "require",
		  .argument = "SUITE,...",
		  .help = "a skip in these is a failure",
		  .string = &o.required },
		{ .name = "defect",
		  .argument = "NAME",
		  .help = "only the tests that can show it",
		  .string = &o.defect },
		{ .name = "corpus",
		  .argument = "DIR",
		  .help = "also read the files in DIR/INDEX.tsv",
		  .string = &o.corpus },
		{ .name = "junit",
		  .argument = "FILE",
		  .help = "also write the results as JUnit XML",
		  .string = &o.junit },
		{ .name = "html",
		  .argument = "FILE",
		  .help = "also write them as one page",
		  .string = &o.html },
		{ .name = "log",
		  .argument = "FILE",
		  .help = "also write them as TAP",
		  .string = &o.log },
		{ .name = "list", .help = "name the tests, and run none", .flag = &o.list },
		{ .name = "shard",
		  .argument = "I/N",
		  .help = "run one of N even parts",
		  .parse = parse_shard,
		  .target = &o.selection },
		{ .letter = 'j',
		  .name = "jobs",
		  .argument = "N",
		  .help = "tests at a time (one for each CPU)",
		  NUMBER(&jobs, 1, MOST_JOBS) },
		{ .name = "timeout",
		  .argument = "SECONDS",
		  .help = "for one run of the subject (60)",
		  NUMBER(&seconds, 1, MOST_SECONDS) },
		{ .name = "keep", .help = "keep every generated recording", .flag = &o.keep },
		{ .name = "guest",
		  .help = "also run the cases that need a guest",
		  .flag = &o.in_guest },
		{ .name = "share",
		  .argument = "DIR",
		  .help = "where tests/, fixtures/ and defects/ are",
		  .string = &o.share },
		{ .name = "update-golden",
		  .help = "rewrite the golden files",
		  .flag = &o.update_golden },
		{ 0 },
	};
	struct command_line line = {
		.name = "check",
		.synopsis = "[OPTION...] [PATTERN...]",
		.example = "--perf ./perf unwind/signal endian/record",
		.lists = { options },
		.takes_operands = true,
	};
	enum check_result result = CHECK_COULD_NOT_RUN;
	struct pp_error error;
	int operands = options_parse(&line, argc, argv, &error);

	(void)global;
	if (operands == OPTIONS_HELPED)
		return STATUS_DONE;
	if (operands >= 0 && o.update_golden && o.subject)
		operands = fail(
			&error,
			"--update-golden: golden files hold perfproof's own text, not --perf's");
	if (operands >= 0 && o.update_golden && (o.junit || o.html || o.save_baseline))
		warn("--update-golden writes no --junit, --html or --save-baseline");
	if (operands >= 0) {
		o.jobs = (unsigned int)jobs;
		o.seconds = (unsigned int)seconds;
		o.selection.patterns.all.at = (const char **)argv;
		o.selection.patterns.all.count = (size_t)operands;
		result = check_run(&o, &error);
	}
	return result == CHECK_COULD_NOT_RUN ? report_error(&error) : statuses[result];
}
