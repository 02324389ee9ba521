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
		{ 0, "perf", "COMMAND", "the subject (perfproof itself)", .string = &o.subject },
		{ 0, "baseline", "FILE", "compare with it; none fails known defects too",
		  .string = &o.baseline },
		{ 0, "save-baseline", "FILE", "write what it gets wrong",
		  .string = &o.save_baseline },
		{ 0, "require", "SUITE,...", "a skip in these is a failure",
		  .string = &o.required },
		{ 0, "defect", "NAME", "only the tests that can show it", .string = &o.defect },
		{ 0, "corpus", "DIR", "also read the files in DIR/INDEX.tsv", .string = &o.corpus },
		{ 0, "junit", "FILE", "also write the results as JUnit XML", .string = &o.junit },
		{ 0, "html", "FILE", "also write them as one page", .string = &o.html },
		{ 0, "log", "FILE", "also write them as TAP", .string = &o.log },
		{ 0, "list", NULL, "name the tests, and run none", .flag = &o.list },
		{ 0, "shard", "I/N", "run one of N even parts", .parse = parse_shard,
		  .target = &o.selection },
		{ 'j', "jobs", "N", "tests at a time (one for each CPU)",
		  NUMBER(&jobs, 1, MOST_JOBS) },
		{ 0, "timeout", "SECONDS", "for one run of the subject (60)",
		  NUMBER(&seconds, 1, MOST_SECONDS) },
		{ 0, "keep", NULL, "keep every generated recording", .flag = &o.keep },
		{ 0, "guest", NULL, "also run the cases that need a guest", .flag = &o.in_guest },
		{ 0, "share", "DIR", "where tests/, fixtures/ and defects/ are",
		  .string = &o.share },
		{ 0, "update-golden", NULL, "rewrite the golden files", .flag = &o.update_golden },
		{ 0 },
	};
	struct command_line line = { "check",
				     "[OPTION...] [PATTERN...]",
				     "--perf ./perf unwind/signal endian/record",
				     { options },
				     true };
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
