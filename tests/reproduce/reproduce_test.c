// SPDX-License-Identifier: GPL-2.0
/* "perfproof reproduce", on subjects that are perfproof with a fault put into its output. */
#include "tests/harness/subjects.h"
#include "tests/unit.h"

enum { GOOD = 0, BAD = 1, CANNOT_TELL = 125 };

#define CLOCK_TEST "endian/attr/clock/le64"
#define WRONG_CLOCK "sed 's/clockid = 16909060/clockid = 7/'"

static int reproduce(const char *perf, const char *folder, const char *arguments)
{
	return perfproof("reproduce --perf %s -o %s %s", perf, scratch(folder), arguments).status;
}

static int verdict(const char *folder, const char *perf)
{
	return shell("%s/run.sh %s", scratch(folder), perf).status;
}

static const char *report_in(const char *folder)
{
	return (const char *)contents(scratch(printed("%s/report.txt", folder))).data;
}

TEST(the_script_checks_the_fact_and_not_the_padding)
{
	const char *wrong = subject("wrong", WRONG_CLOCK);

	ASSERT_EQ(0, reproduce(wrong, "first", "--fixes 'abc (\"Break it\")' " CLOCK_TEST));
	shell("mv first 'moved away'");
	EXPECT_EQ(BAD, shell("'moved away'/run.sh %s", wrong).status);
	shell("mv 'moved away' moved");
	EXPECT_EQ(GOOD, verdict("moved", perfproof_command()));
	EXPECT_EQ(GOOD, verdict("moved", subject("padded", "sed 's/ /   /g'")));
	EXPECT_EQ(BAD, verdict("moved", subject("both", WRONG_CLOCK " | sed 's/ /   /g'")));
	EXPECT_EQ(GOOD, verdict("moved", subject("other", "sed 's/size = /size = 1/'")));
	EXPECT_EQ(CANNOT_TELL, verdict("moved", subject("third", "sed 's/16909060/8/'")));
	EXPECT_EQ(CANNOT_TELL, verdict("moved", "/no/such/perf"));
	EXPECT_EQ(CANNOT_TELL, verdict("moved", "true"));
	EXPECT_EQ(1, occurrences(squeezed(report_in("moved")), "expected 16909060 got 7"));
	EXPECT_EQ(1, occurrences(report_in("moved"), "\nFixes: abc (\"Break it\")\n"));
}

TEST(a_lost_frame_takes_one_sample_and_few_binaries)
{
	const char *wrong = subject("loser", "grep -v ' on_signal+'; echo \"# (Tip: number $$)\"");

	ASSERT_EQ(0, reproduce(wrong, "frame", "unwind/signal/s390x"));
	EXPECT_EQ(BAD, verdict("frame", wrong));
	EXPECT_EQ(GOOD, verdict("frame", perfproof_command()));
	EXPECT_EQ(1, occurrences(perfproof("script -F tid -i frame/perf.data").out, "\n"));
	EXPECT_STREQ("", shell("find frame -name 'ld64*' -o -size +1000k").out);
}

TEST(a_crash_is_told_from_another_failure)
{
	const char *crasher = script_subject("crasher", "perf version 99.0", "kill -SEGV $$");

	ASSERT_EQ(0, reproduce(crasher, "crash", CLOCK_TEST));
	EXPECT_EQ(BAD, verdict("crash", crasher));
	EXPECT_EQ(GOOD, verdict("crash", perfproof_command()));
	EXPECT_EQ(CANNOT_TELL,
		  verdict("crash", script_subject("refuser", "perf version 99.0", "exit 234")));
}

TEST(a_hang_is_bad)
{
	const char *sleeper = script_subject(
		"sleeper", "perf version 99.0",
		printed("[ \"$1\" = report ] && exec sleep 100; %s \"$@\"", perfproof_command()));

	ASSERT_EQ(0, reproduce(sleeper, "hang", "--timeout 4 " CLOCK_TEST));
	EXPECT_EQ(1, occurrences(report_in("hang"), "did not finish"));
}

TEST(nothing_is_overwritten_or_left_behind)
{
	shell("mkdir taken && echo mine >taken/run.sh");
	EXPECT_EQ(2, reproduce(subject("unused", WRONG_CLOCK), "taken", CLOCK_TEST));
	EXPECT_STREQ("mine\n", shell("cat taken/*").out);
	EXPECT_EQ(1, reproduce(subject("right", "cat"), "passes", CLOCK_TEST));
	EXPECT_EQ(2, reproduce(subject("right", "cat"), "passes", "no/such/test"));
	EXPECT_NE(0, shell("test -e passes").status);
}

TEST_HARNESS_MAIN
