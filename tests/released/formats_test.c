// SPDX-License-Identifier: GPL-2.0
/*
 * What users stored with release 0.1 opens whole: its own cases, baselines and fixtures, and those
 * in version1/, which stand for a user's and are never edited either.
 */
#include "tests/harness/subjects.h"
#include "tests/released/released.h"
#include "tests/unit.h"

static const char *stored(const char *name)
{
	return printed("%s/tests/released/version1/%s", source_tree(), name);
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

TEST(its_cases_give_the_same_tests)
{
	EXPECT_STATUS(unpack_released_share(), 0);
	EXPECT_STREQ(shell("sort '%s'", stored("test-names")).out,
		     perfproof("check --share . --list | sort").out);
}

TEST(its_cases_are_judged_on_its_fixtures)
{
	struct ran ran;

	EXPECT_STATUS(unpack_released_share(), 0);
	ran = shell("set -f; %s check --share . $(cat '%s')", perfproof_command(),
		    released("judged"));
	EXPECT_STATUS(ran, 0);
	EXPECT_HAS(ran.out, "\n1..200\n");
	EXPECT_HAS(ran.out, " fail:0 xfail:0 ");
	EXPECT_HAS(ran.out, " unwind/U13-reason/ppc32\n");
}

static struct ran compare_with_lossy(const char *filter, const char *test)
{
	return perfproof("check --share . --baseline '%s' --perf %s %s", released("lossy.baseline"),
			 subject("lossy", filter), test);
}

/* Only a comparison of the items tells these apart, since the test fails each time. */
TEST(what_it_saved_tells_the_same_from_worse_for_each_kind_of_fixture)
{
	static const char *const tests[] = { "unwind/U13-reason/ppc32",
					     "cs-etm/basic-branches/arm64",
					     "arm-spe/S3-thread/arm64" };

	EXPECT_STATUS(unpack_released_share(), 0);
	for (size_t i = 0; i < ARRAY_SIZE(tests); i++) {
		struct ran same = compare_with_lossy("sed -e 30d -e '/ main/d'", tests[i]);
		struct ran worse = compare_with_lossy("sed -n 1,9p", tests[i]);

		EXPECT_STATUS(same, 0);
		EXPECT_HAS(same.out, " xfail:1 ");
		EXPECT_STATUS(worse, 1);
		EXPECT_HAS(worse.out, "this is worse than in the baseline");
	}
}

TEST(a_table_is_not_worse_for_having_been_counted_with_its_headings)
{
	struct ran ran;

	EXPECT_STATUS(unpack_released_share(), 0);
	ran = compare_with_lossy("sed -e 30d -e '/ main/d'", "arm-spe/golden-report/arm64");
	EXPECT_STATUS(ran, 0);
	EXPECT_HAS(ran.out, " xfail:1 ");
}

TEST(the_baselines_that_it_shipped_are_compared_with)
{
	static const char *const versions[] = { "6.1", "6.12" };

	EXPECT_STATUS(unpack_released_share(), 0);
	for (size_t i = 0; i < ARRAY_SIZE(versions); i++) {
		const char *path =
			printed("baselines/perf-%s-x86_64-libunwind.baseline", versions[i]);
		struct ran ran = perfproof("check --share . --baseline %s unwind/leaf/ppc32", path);

		EXPECT_STATUS(ran, 0);
		EXPECT_HAS(ran.out, "# unwind/leaf/ppc32 is better than in the baseline");
	}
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
