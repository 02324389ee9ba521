// SPDX-License-Identifier: GPL-2.0
/* What the statements of a case do, seen by a subject that tells how it was run. */
#include "tests/harness/subjects.h"
#include "tests/unit.h"

static struct ran try_case(const char *statements, const char *options)
{
	put_text(
		"teller",
		"#!/bin/sh\n[ $1 != absent ] || exit 1\necho \"TZ=${TZ-unset} MINE=${MINE-unset} in=$(head -c 4)\"; echo warned >&2\n");
	put_text("mine/tests/s/input", "text");
	put_text("mine/tests/s/a.case",
		 printed("fixtures le64\nrun script\nevent size=128\nexpect truth values\n%s\n",
			 statements));
	return shell(
		"chmod +x teller; TMPDIR=. MINE=outer %s check --share mine --perf ./teller %s",
		perfproof_command(), options);
}

TEST(env_sets_overrides_and_removes)
{
	EXPECT_STATUS(try_case("shows - TZ=UTC MINE=outer", ""), 0);
	EXPECT_STATUS(try_case("env TZ=CET MINE=a MINE=b\nshows - TZ=CET MINE=b", ""), 0);
	EXPECT_STATUS(try_case("env TZ MINE\nshows - TZ=unset MINE=unset", ""), 0);
}

TEST(the_command_of_a_failure_reproduces_it)
{
	try_case("env MINE \"TZ=a b\"\nstdin input\nshows - never",
		 "--save-baseline known | sed -n 's/^# reproduce: //p' >again");
	EXPECT_STREQ("TZ=a b MINE=unset in=text\n", shell("MINE=outer sh again").out);
	EXPECT_HAS(try_case("shows - never", "--baseline known").out,
		   "perfproof check --perf ./teller --share mine --baseline none s/a/le64\n");
}

TEST(env_may_name_a_file_of_the_case)
{
	EXPECT_STATUS(
		try_case("file mine\nenv MINE=machine/mine\nshows - MINE=*/1/machine/mine", ""), 0);
}

TEST(a_mistake_in_a_tracepoint_or_a_jit_dump_is_told_with_its_line)
{
	static const struct {
		const char *statements, *message;
	} mistakes[] = {
		{ "member int a", "a.case:5: \"member\" must follow a tracepoint" },
		{ "tracepoint nameless 1", "a.case:5: expected SYSTEM:NAME" },
		{ "tracepoint a:b 1\nmember float a", "a.case:6: expected a declaration" },
		{ "jit close", "a.case:5: \"jit\" must follow \"jitdump\"" },
		{ "jitdump d\njit unload", "a.case:6: expected load, move" },
		{ "jitdump d\njit load size=0x7fffffff", "a.case:6: \"size\" is more than" },
	};

	for (size_t i = 0; i < ARRAY_SIZE(mistakes); i++)
		EXPECT_HAS(try_case(printed("%s\nshows - TZ", mistakes[i].statements), "").out,
			   mistakes[i].message);
}

TEST(stderr_must_have_the_text)
{
	EXPECT_STATUS(try_case("stderr warned\nshows - TZ", ""), 0);
	EXPECT_HAS(try_case("stderr other\nshows - TZ", "").out, "did not say \"other\"");
}

TEST(requires_skips_and_says_why)
{
	EXPECT_HAS(try_case("requires arch vax\nshows - TZ", "").out,
		   "SKIP it needs a subject built for vax");
	EXPECT_HAS(try_case("requires command absent\nshows - TZ", "").out,
		   "SKIP the subject cannot run \"absent\"");
	EXPECT_STATUS(try_case("requires command present\nshows - TZ", ""), 0);
}

static struct ran try_parity(const char *statements)
{
	put_text(
		"mine/tests/s/a.case",
		printed("fixtures le64\nrun script -F ip\nevent size=128 sample_type=1\nrecord SAMPLE ip=0xab\nexpect parity second script\n%s\n",
			statements));
	return perfproof("check --share mine --keep");
}

TEST(the_second_run_differs_as_the_case_says)
{
	setenv("TMPDIR", scratch(""), 1);
	EXPECT_STATUS(try_parity("second form be32"), 0);
	EXPECT_STREQ("2ELIFREP", shell("head -c 8 perfproof-*/1/second.data").out);
	EXPECT_STATUS(try_parity("second run script -F ip,sym"), 1);
	EXPECT_HAS(try_parity("second form be64\nshows - cd").out,
		   "a.case:7: this oracle does not read \"shows\"");
}

/* The subject is perfproof, but @inject stands in for its command of that name. */
static struct ran try_through(const char *statements, const char *inject)
{
	const char *perf =
		script_subject("rewriter", "perf version 99.0",
			       printed("[ $1 = inject ] && { %s; exit; }\nexec %s \"$@\"", inject,
				       perfproof_command()));

	put_text(
		"mine/tests/s/a.case",
		printed("version 2\nfixtures le64\nrun script -F ip\nevent size=128 sample_type=1\n"
			"record SAMPLE ip=0x41\nexpect truth values\n%s\n",
			statements));
	return perfproof("check --share mine --perf %s", perf);
}

TEST(through_gives_the_run_what_the_subject_wrote)
{
	EXPECT_STATUS(try_through("through inject", "cp $4 $6"), 0);
	EXPECT_STATUS(try_through("through inject -i - -o -", "cat"), 0);
	EXPECT_STATUS(try_through("through inject\nreader perfproof", "cp $4 $6"), 0);
	EXPECT_HAS(try_through("through inject", "tr A B <$4 >$6").out, "0x42");
	EXPECT_HAS(try_through("through inject", "cp $4 $6; false").out,
		   "in rewriting the recording, the subject exited with status 1");
	EXPECT_HAS(try_through("through inject\nreader perfproof", "echo >$6").out,
		   "on the recording that the subject wrote, perfproof exited");
}

TEST(an_option_is_there_if_the_help_lists_it)
{
	const char *help = "echo ' -j, --jit  merge'";

	EXPECT_LACKS(try_through("requires option inject --jit", help).out, "SKIP");
	EXPECT_HAS(try_through("requires option inject --ji", help).out,
		   "SKIP the subject offers no \"inject --ji\"");
}

TEST_HARNESS_MAIN
