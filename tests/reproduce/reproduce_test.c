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

TEST(a_row_with_a_wrong_key_is_shown_beside_the_missing_one)
{
	const char *wrong = perf_with_filter("signed", "7.2", "sed s/40000/-25536/");

	ASSERT_EQ(0, reproduce(wrong, "cycles", "--defect branch-cycles-signed"));
	EXPECT_HAS(report_in("cycles"), "Subject: perf report: prints a branch's cycles");
	EXPECT_HAS(squeezed(report_in("cycles")), "got nothing like it, but: 100.00% -25536");
}

TEST(the_mail_says_where_lines_and_inlined_calls_come_from)
{
	NEED_PROGRAM("addr2line");
	ASSERT_EQ(0, reproduce(subject("lines", "sed s/inlined.h:15/inlined.h:14/"), "line",
			       "source/report/by-line/le64"));
	EXPECT_HAS(report_in("line"), "Why that is expected: These are the lines");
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

/* perfproof, once a shell has run @before. Its help has the option that cases of inject ask for. */
static const char *subject_after(const char *name, const char *before)
{
	return script_subject(
		name, "perf version 99.0",
		printed("[ \"$2\" = -h ] && exec echo '    -b, --build-ids  add them'\n"
			"%s\n%s \"$@\"",
			before, perfproof_command()));
}

TEST(lines_in_another_order_are_told_apart)
{
	const char *reverser = subject("reverser", "sort -r");

	ASSERT_EQ(0, reproduce(reverser, "order", "endian/header/dir-format/le64"));
	EXPECT_EQ(BAD, verdict("order", reverser));
	EXPECT_EQ(GOOD, verdict("order", subject("padder", "sed 's/ /   /g'")));
}

/* Where a perf may choose, the mended one chooses as the bad one did, and not as perfproof. */
TEST(a_mended_perf_need_not_agree_with_perfproof_elsewhere)
{
	const char *chooser = "sed 's/ return / jmp    /'";
	const char *wrong = subject("unconditional", printed("sed 's/ jcc / jmp /' | %s", chooser));

	ASSERT_EQ(0, reproduce(wrong, "choice", "cs-etm/flags/arm64"));
	EXPECT_EQ(GOOD, verdict("choice", subject("chooser", chooser)));
}

TEST(a_sign_can_be_the_whole_fault)
{
	const char *wrong = subject("no-arrays", "sed 's/\\[\\]//'");

	ASSERT_EQ(0, reproduce(wrong, "sign", "symbols/demangling/java-object-arrays/le64"));
	EXPECT_EQ(BAD, verdict("sign", wrong));
	EXPECT_EQ(GOOD, verdict("sign", subject("wider", "sed 's/ /   /g'")));
}

TEST(a_jit_map_is_in_tmp_only_while_the_script_runs)
{
	const char *wrong = subject("nameless", "sed 's/[a-z_]*+0x[0-9a-f]*/[unknown]/'");
	const char *map;

	ASSERT_EQ(0, reproduce(wrong, "jit", "symbols/jit/thread/le64"));
	map = shell("cd jit/symfs/tmp && printf %%s *").out;
	EXPECT_EQ(BAD, verdict("jit", wrong));
	EXPECT_EQ(GOOD, verdict("jit", perfproof_command()));
	EXPECT_NE(0, shell("test -e /tmp/%s", map).status);
}

TEST(binaries_in_place_move_with_the_folder)
{
	const char *wrong = subject("blind", "sed 's/[a-z_]*+0x[0-9a-f]*/[unknown]/'");

	ASSERT_EQ(0, reproduce(wrong, "here", "symbols/cache/in-place/le64"));
	shell("mv here there");
	subject("seeing", "cat");
	EXPECT_EQ(BAD, shell("there/run.sh ./blind").status);
	EXPECT_EQ(GOOD, shell("there/run.sh ./seeing").status);
}

TEST(the_script_rewrites_the_recording_first)
{
	const char *wrong =
		subject_after("swapper", printed("[ $1 = inject ] && set -- \"$@\" -i %s/%s",
						 getenv("PERFPROOF_BUILD"),
						 "share/fixtures/arm64.spe/plain/perf.data"));
	const char *refuser = subject_after("no-inject", "case $* in inject*-o*) exit 3; esac");

	ASSERT_EQ(0, reproduce(refuser, "refused", "commands/inject/copy/le64"));
	EXPECT_EQ(BAD, verdict("refused", refuser));
	EXPECT_EQ(GOOD, verdict("refused", perfproof_command()));
	ASSERT_EQ(0, reproduce(wrong, "rewritten", "commands/inject/copy/le64"));
	EXPECT_EQ(BAD, verdict("rewritten", wrong));
	EXPECT_EQ(GOOD, verdict("rewritten", perfproof_command()));
	EXPECT_EQ(CANNOT_TELL, verdict("rewritten", refuser));
}

/* The installed perf, with a filter on its output. */
static const char *filtered_perf(const char *name, const char *filter)
{
	return script_subject(name, "perf version 99.0", printed("perf \"$@\" | %s", filter));
}

TEST(a_command_that_perfproof_lacks_goes_by_the_wrong_answer)
{
	const char *wrong = filtered_perf("negative", "sed 's/+\\([0-9]\\)/-\\1/'");
	const char *loser = filtered_perf("no-losses", "grep -v ' -[0-9]'");

	NEED_PROGRAM("perf");
	ASSERT_EQ(0, reproduce(wrong, "signs", "commands/diff/delta/le64"));
	EXPECT_EQ(BAD, verdict("signs", wrong));
	EXPECT_EQ(GOOD, verdict("signs", filtered_perf("spacious", "sed 's/ /   /g'")));
	EXPECT_HAS(report_in("signs"), "only the wrong answer");
	ASSERT_EQ(0, reproduce(loser, "rows", "commands/diff/delta/le64"));
	EXPECT_EQ(BAD, verdict("rows", loser));
	EXPECT_EQ(GOOD, verdict("rows", "perf"));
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
