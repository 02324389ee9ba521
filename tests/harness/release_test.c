// SPDX-License-Identifier: GPL-2.0
/* What was released keeps working. The files in version1/ stand for what users have stored, and are
 * never edited. */
#include "tests/harness/subjects.h"
#include "tests/unit.h"

static const char *stored(const char *name)
{
	return built(printed("share/tests/harness/version1/%s", name));
}

TEST(version_1_of_each_format_still_loads)
{
	struct ran ran =
		perfproof("check --share %s --baseline %s", stored(""), stored("stored.baseline"));

	EXPECT_STATUS(ran, 0);
	EXPECT_HAS(ran.out, "# Totals: pass:3 fail:0 xfail:1 ");
	EXPECT_HAS(ran.out, "# TODO It cannot pass.");
}

TEST(a_stored_baseline_is_still_compared_item_by_item)
{
	struct ran ran = perfproof("check --share %s --baseline %s --perf %s s/fault", stored(""),
				   stored("stored.baseline"), subject("worse", "tr 1 2"));

	EXPECT_STATUS(ran, 1);
	EXPECT_HAS(ran.out, "this is worse than in the baseline");
}

TEST(every_released_name_selects_a_test)
{
	struct ran ran = perfproof("check --list $(cat %s)", stored("test-names"));

	EXPECT_STATUS(ran, 0);
	EXPECT_STREQ("endian/record/fork/be64\n",
		     perfproof("check --list endian/E4-record-fork/be64").out);
	EXPECT_HAS(perfproof("check --list 'E2-*'").out, "endian/branch/cycles/le64\n");
	EXPECT_HAS(perfproof("check --list U1-every-instruction/ppc64").out,
		   "unwind/U15-after-a-guess/ppc64\n");
}

TEST(no_test_of_a_released_baseline_has_vanished)
{
	struct ran ran = perfproof("check --baseline %s endian/E4-record-mmap2 'E3-*' unwind/leaf",
				   stored("perf-6.1-x86_64-libunwind.baseline"));

	EXPECT_STATUS(ran, 0);
	EXPECT_HAS(ran.out, "# endian/record/mmap2/be64 is better than in the baseline");
}

static struct ran try_case(const char *statements)
{
	put_text("mine/tests/s/a.case", statements);
	return perfproof("check --share mine");
}

TEST(an_impossible_scenario_of_version_1_is_a_warning)
{
	static const char scenario[] =
		"fixtures le64\nrun script -F cpu\nexpect truth values\nfeature NRCPUS cpus_available=2 cpus_online=2\nevent size=128 sample_type=0x80\nrecord SAMPLE cpu=305\n";
	struct ran ran = try_case(printed("%sshows SAMPLE [{cpu:d}]\n", scenario));

	EXPECT_STATUS(ran, 0);
	EXPECT_HAS(ran.out, "a.case:6: it names CPU 305, and the machine has 2");
	ran = try_case(printed("version 2\n%s", scenario));
	EXPECT_STATUS(ran, 2);
	EXPECT_HAS(ran.out, "a.case:7: it names CPU 305");
	EXPECT_STATUS(try_case(printed("version 2\nimpossible on purpose\n%s", scenario)), 0);
}

TEST(a_template_still_has_the_words_of_a_data_source)
{
	shell("mkdir -p mine && ln -s %s mine/", built("share/fixtures"));
	EXPECT_STATUS(
		try_case(
			"fixtures arm64.spe/plain\nrun script --itrace=M -F ip,data_src\nexpect truth records \"TLB Walker\"\nshows level |OP {op}|LVL *{level}|TLB Walker {tlb}|LCK * {pc:x}$\n"),
		0);
}

TEST_HARNESS_MAIN
