// SPDX-License-Identifier: LGPL-2.1-or-later
/* The command line of "perfproof explore". */
#include "harness/explore/explore.h"

#include "cmd/commands.h"
#include "cmd/shard.h"

enum { DEFAULT_COUNT = 1000, DEFAULT_TIMEOUT = 20, MOST_TIMEOUT = 86400, MOST_JOBS = 256 };

static int parse_questions(void *options, const char *names, struct pp_error *error)
{
	return explore_choose_questions(options, names, error);
}

enum status command_explore(int argc, char **argv, const struct global_options *global)
{
	static const enum status statuses[] = { [EXPLORE_FOUND_NOTHING] = STATUS_DONE,
						[EXPLORE_FOUND] = STATUS_FAILED,
						[EXPLORE_ALL_SKIPPED] = STATUS_ALL_SKIPPED };
	struct explore_options o = { .seed = 1, .timeout = DEFAULT_TIMEOUT };
	const struct option options[] = {
		{ .name = "perf",
		  .argument = "COMMAND",
		  .help = "the subject (perfproof itself)",
		  .string = &o.subject },
		{ .name = "against",
		  .argument = "COMMAND",
		  .help = "only what this perf gets right counts",
		  .string = &o.against },
		{ .letter = 'o',
		  .name = "output",
		  .argument = "DIR",
		  .help = "where the case of each finding goes",
		  .string = &o.folder },
		{ .name = "seed",
		  .argument = "N",
		  .help = "the series of scenarios (1)",
		  NUMBER(&o.seed, 0, UINT64_MAX) },
		{ .name = "ask",
		  .argument = "QUESTION,...",
		  .help = "only those, such as script,etm",
		  .parse = parse_questions,
		  .target = &o },
		{ .name = "count",
		  .argument = "N",
		  .help = "so many scenarios (1000, without --seconds)",
		  NUMBER(&o.count, 1, INT64_MAX) },
		{ .name = "seconds",
		  .argument = "N",
		  .help = "begin no scenario after this time",
		  NUMBER(&o.seconds, 1, UINT32_MAX) },
		{ .name = "shard",
		  .argument = "I/N",
		  .help = "run one of N even parts",
		  .parse = parse_shard,
		  .target = &o.selection },
		{ .letter = 'j',
		  .name = "jobs",
		  .argument = "N",
		  .help = "scenarios at a time (one for each CPU)",
		  NUMBER(&o.jobs, 1, MOST_JOBS) },
		{ .name = "timeout",
		  .argument = "SECONDS",
		  .help = "for one run of the subject (20)",
		  NUMBER(&o.timeout, 1, MOST_TIMEOUT) },
		{ 0 },
	};
	const struct command_line line = {
		.name = "explore",
		.synopsis = "[OPTION...] -o DIR",
		.example = "--perf ./perf --seconds 60 -o found",
		.lists = { options },
	};
	enum explore_result result;
	struct pp_error error;
	int parsed = options_parse(&line, argc, argv, &error);

	(void)global;
	if (parsed == OPTIONS_HELPED)
		return STATUS_DONE;
	if (parsed >= 0 && !o.folder)
		parsed = fail(&error, "explore needs -o DIR, for the cases that it finds");
	if (parsed < 0)
		return report_error(&error);
	if (!o.count && !o.seconds)
		o.count = DEFAULT_COUNT;
	result = explore_run(&o, &error);
	return result == EXPLORE_COULD_NOT_RUN ? report_error(&error) : statuses[result];
}
