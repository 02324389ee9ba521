// SPDX-License-Identifier: GPL-2.0
/* Wrong command lines and unusable input get one clear line, and exit status 2. */
#include "tests/unit.h"

#define EXPECT_REFUSAL(run, message)                          \
	do {                                                  \
		struct ran refused = (run);                   \
		EXPECT_STATUS(refused, 2);                    \
		EXPECT_HAS(refused.err, message);             \
		EXPECT_EQ(1, occurrences(refused.err, "\n")); \
		EXPECT_STREQ("", refused.out);                \
	} while (0)

TEST(missing_file)
{
	EXPECT_REFUSAL(perfproof("script -i absent.data"), "absent.data: No such file");
	EXPECT_REFUSAL(perfproof("report"), "perf.data: No such file");
}

TEST(empty_file)
{
	put_text("empty", "");
	EXPECT_REFUSAL(perfproof("script -i empty"), "empty: it is empty");
	EXPECT_REFUSAL(perfproof("report -i - <empty"), "standard input: it is empty");
}

TEST(foreign_file)
{
	put_text("letter", "This is no recording, but it is long enough for one.\n");
	EXPECT_REFUSAL(perfproof("script -i letter"), "letter: not a perf recording");
	EXPECT_REFUSAL(perfproof("script -i /bin/sh"), "it is an ELF file");
	EXPECT_REFUSAL(perfproof("script -i ."), "a directory with no file \"data\"");
}

TEST(wrong_option)
{
	EXPECT_REFUSAL(perfproof("script --gen-script=python"), "--gen-script is not supported");
	EXPECT_REFUSAL(perfproof("report -Y"), "-Y is not supported");
	EXPECT_REFUSAL(perfproof("script -i"), "--input needs a value");
	EXPECT_REFUSAL(perfproof("script -F comm,colour"), "\"colour\" is not supported");
	EXPECT_REFUSAL(perfproof("report --sort colour"), "\"colour\" is not supported");
	EXPECT_REFUSAL(perfproof("script -j 0"), "--jobs 0: expected a number from 1");
	EXPECT_REFUSAL(perfproof("script --unwinder guess"), "guess");
	EXPECT_REFUSAL(perfproof("script my.data"), "a recording is given with -i");
	EXPECT_REFUSAL(perfproof("check --shard 3/2"), "expected I/N");
}

TEST(wrong_command)
{
	EXPECT_REFUSAL(perfproof("annotate"), "no command \"annotate\"");
	EXPECT_REFUSAL(perfproof(""), "no command is given");
	EXPECT_REFUSAL(perfproof("check --perf ./absent"), "cannot run ./absent");
	EXPECT_REFUSAL(perfproof("check no-such-test"), "no test matches");
}

TEST(missing_directory)
{
	const char *input = fixture("s390x/dwarf/perf.data");

	EXPECT_REFUSAL(perfproof("script -i %s --symfs absent", input), "absent");
	EXPECT_REFUSAL(perfproof("script -i %s --kallsyms absent", input), "absent");
	EXPECT_REFUSAL(perfproof("script -i %s --vmlinux absent", input), "absent");
}

TEST(output_that_cannot_be_written)
{
	struct ran ran = perfproof("script -i %s >/dev/full", fixture("s390x/dwarf/perf.data"));

	EXPECT_STATUS(ran, 2);
	EXPECT_HAS(ran.err, "No space left");
	/* A warning flushes the output before the end. */
	recording(
		"odd", "le64",
		"event name=e type=1 size=128 sample_type=3\nrecord 99 data=00\nrecord SAMPLE ip=1\n");
	EXPECT_STATUS(perfproof("script -i odd >/dev/full"), 2);
}

TEST(a_pipe_that_is_not_read_is_mentioned)
{
	shell("cp %s perf.data", fixture("s390x/dwarf/perf.data"));
	EXPECT_HAS(shell("echo | %s script", perfproof_command()).err, "-i - reads the pipe");
	shell("rm perf.data");
}

TEST(every_command_has_help_with_an_example)
{
	char *names = printed("%s", perfproof("--help | awk '/^  / { print $1 }'").out);

	EXPECT_HAS(names, "check\n");
	EXPECT_HAS(names, "\nscript\nreport\n");
	for (const char *name; (name = strsep(&names, "\n")) && *name;) {
		struct ran ran = perfproof("%s --help", name);

		EXPECT_STATUS(ran, 0);
		EXPECT_HAS(ran.out, printed("example: perfproof %s", name));
	}
}

TEST_HARNESS_MAIN
