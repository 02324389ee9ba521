// SPDX-License-Identifier: LGPL-2.1-or-later
#include <errno.h>
#include <signal.h>

#include "base/text.h"
#include "cmd/commands.h"

/* The Makefile defines HAVE_NAME as 1 for each library that it found. */
#define SPELLED(value) #value
#define BUILT_WITH(macro) (SPELLED(macro)[0] == '1')

/* In perf's form and with its names, so that the harness can ask every subject alike. */
static enum status command_version(int argc, char **argv, const struct global_options *global)
{
	const struct {
		const char *name;
		bool present;
	} features[] = {
		{ .name = "dwarf", .present = true },
		{ .name = "libelf", .present = true },
		{ .name = "libdw-dwarf-unwind", .present = true },
		{ .name = "libunwind", .present = BUILT_WITH(HAVE_UNWIND) },
		{ .name = "libtraceevent", .present = BUILT_WITH(HAVE_TRACEEVENT) },
		{ .name = "libiberty", .present = BUILT_WITH(HAVE_IBERTY) },
		{ .name = "zstd", .present = BUILT_WITH(HAVE_ZSTD) },
		{ .name = "zlib", .present = BUILT_WITH(HAVE_ZLIB) },
		{ .name = "lzma", .present = BUILT_WITH(HAVE_LZMA) },
		{ .name = "bzip2", .present = BUILT_WITH(HAVE_BZ2) },
		{ .name = "libarchive", .present = BUILT_WITH(HAVE_ARCHIVE) },
		{ .name = "libopencsd", .present = BUILT_WITH(HAVE_OPENCSD) },
		{ .name = "libcapstone", .present = BUILT_WITH(HAVE_CAPSTONE) },
	};
	bool list = false;
	const struct option options[] = {
		{ .name = "build-options", .help = "list the optional libraries", .flag = &list },
		{ 0 },
	};
	struct command_line line = {
		.name = "version",
		.synopsis = "[--build-options]",
		.example = "--build-options",
		.lists = { options },
	};
	struct pp_error error;
	int result = options_parse(&line, argc, argv, &error);

	(void)global;
	if (result < 0)
		return result == OPTIONS_HELPED ? STATUS_DONE : report_error(&error);
	puts("perfproof version " PERFPROOF_VERSION);
	for (size_t i = 0; list && i < ARRAY_SIZE(features); i++)
		printf("%22s: [ %s ]\n", features[i].name, features[i].present ? "on " : "OFF");
	return STATUS_DONE;
}

static const struct subcommand {
	const char *name, *job;
	enum status (*run)(int argc, char **argv, const struct global_options *global);
} commands[] = {
	{ .name = "check",
	  .job = "judge a perf on recordings whose right answers are known",
	  .run = command_check },
	{ .name = "explore", .job = "judge a perf on generated scenarios", .run = command_explore },
	{ .name = "script",
	  .job = "print a recording's samples, as perf script does",
	  .run = command_script },
	{ .name = "report",
	  .job = "add a recording's samples up, as perf report --stdio does",
	  .run = command_report },
	{ .name = "evlist",
	  .job = "list a recording's events, as perf evlist does",
	  .run = command_evlist },
	{ .name = "buildid-list",
	  .job = "list the files that it needs, as perf buildid-list does",
	  .run = command_buildid_list },
	{ .name = "export",
	  .job = "write the samples as folded stacks, JSON, CSV or a flame graph",
	  .run = command_export },
	{ .name = "doctor",
	  .job = "say what is wrong with a recording, and what to do about it",
	  .run = command_doctor },
	{ .name = "diff",
	  .job = "show where two perfs disagree on a recording",
	  .run = command_diff },
	{ .name = "convert",
	  .job = "repair a recording, or rewrite it for another perf or byte order",
	  .run = command_convert },
	{ .name = "inject",
	  .job = "convert to this machine's byte order, as a bare perf inject does",
	  .run = command_inject },
	{ .name = "defects",
	  .job = "list the known defects and limits of perf",
	  .run = command_defects },
	{ .name = "patch",
	  .job = "print the fix of a known defect as a patch to perf",
	  .run = command_patch },
	{ .name = "reproduce",
	  .job = "write a small folder that shows a failing test, for a mail",
	  .run = command_reproduce },
	{ .name = "reduce",
	  .job = "do the same from your own recording, on which two perfs disagree",
	  .run = command_reduce },
	{ .name = "synth",
	  .job = "make a recording, with its truth, from a program's run",
	  .run = command_synth },
	{ .name = "fixture",
	  .job = "work out a part of a fixture, such as its truth",
	  .run = command_fixture },
	{ .name = "version", .job = "print the version", .run = command_version },
};

static enum status print_usage(void)
{
	puts("usage: perfproof [--buildid-dir DIR] COMMAND [OPTION...]\n");
	for (size_t i = 0; i < ARRAY_SIZE(commands); i++)
		printf("  %-12s %s\n", commands[i].name, commands[i].job);
	puts("\nperfproof COMMAND --help lists a command's options.");
	return STATUS_DONE;
}

static enum status run(int argc, char **argv)
{
	struct global_options global = { 0 };
	struct pp_error error;

	for (; argc && **argv == '-'; argc--, argv++) {
		if (same_string(*argv, "--help") || same_string(*argv, "-h"))
			return print_usage();
		if (same_string(*argv, "--version") || same_string(*argv, "-v"))
			return command_version(0, argv, &global);
		if (starts_with(*argv, "--buildid-dir=")) {
			global.buildid_dir = strchr(*argv, '=') + 1;
		} else if (same_string(*argv, "--buildid-dir")) {
			if (argc < 2) {
				(void)fail(&error, "--buildid-dir needs a directory");
				return report_error(&error);
			}
			global.buildid_dir = *++argv;
			argc--;
		} else if (!same_string(*argv, "--no-pager")) {
			(void)fail(&error,
				   "the option %s is not supported here; see perfproof --help",
				   *argv);
			return report_error(&error);
		}
	}
	if (argc && same_string(*argv, "help"))
		return print_usage();
	for (size_t i = 0; argc && i < ARRAY_SIZE(commands); i++)
		if (same_string(*argv, commands[i].name))
			return commands[i].run(argc - 1, argv + 1, &global);
	if (argc)
		(void)fail(&error, "there is no command \"%s\"; see perfproof --help", *argv);
	else
		(void)fail(&error, "no command is given; see perfproof --help");
	return report_error(&error);
}

/* Unlike SIG_IGN, a handler is not passed on to the programs that a command starts. */
static void ignore_signal(int number)
{
	(void)number;
}

int main(int argc, char **argv)
{
	enum status status;
	const char *cause;

	/* So that a limit on the size of files is an error like a full disk. */
	signal(SIGXFSZ, ignore_signal);
	status = run(argc - 1, argv + 1);
	cause = fflush(stdout) ? strerror(errno) : "a write failed";
	if (ferror(stdout) && status != STATUS_CANNOT_RUN) {
		warn("cannot write the output: %s", cause);
		return STATUS_CANNOT_RUN;
	}
	return (int)status;
}
