// SPDX-License-Identifier: GPL-2.0
/* "perfproof explore", on perfproof and on subjects that are made to be wrong. */
#include "tests/harness/subjects.h"
#include "tests/unit.h"

/* It puts files in the wrong folder, which shows only where a sample is in a map. */
/* Scenarios of which some show the path of a file. */
#define SHOWING_FILES "--ask script,symbols,dump --count 20"

static const char *misnaming_subject(void)
{
	return subject("misnaming", "sed s,/w/,/x/,");
}

TEST(perfproof_agrees_with_the_model)
{
	struct ran ran = perfproof("explore --count %d -o found", is_emulated() ? 20 : 200);

	EXPECT_STATUS(ran, 0);
	EXPECT_HAS(ran.out, " 0 new, 0 repeats");
	EXPECT_STREQ("", shell("ls found").out);
}

TEST(a_wrong_subject_is_found_and_its_case_is_short_and_true)
{
	const char *wrong = misnaming_subject();
	struct ran ran = perfproof("explore --perf %s --ask symbols --count 10 -o found", wrong);

	EXPECT_STATUS(ran, 1);
	EXPECT_HAS(ran.out, "new: found/symbols-wrong-sample-file.case");
	EXPECT_HAS(ran.out, "expected  /w/");
	EXPECT_GE(30U, occurrences(shell("cat found/symbols-wrong-sample-file.case").out, "\n"));

	shell("mkdir -p own/tests && mv found own/tests && ln -s %s own", built("share/fixtures"));
	EXPECT_STATUS(perfproof("check --share own"), 0);
	EXPECT_STATUS(perfproof("check --share own --perf %s", wrong), 1);
}

TEST(the_result_is_the_same_for_any_number_of_jobs)
{
	const char *wrong = misnaming_subject();
	struct ran one = perfproof("explore --perf %s " SHOWING_FILES " -j 1 -o found", wrong);
	struct ran many;

	shell("mv found first");
	many = perfproof("explore --perf %s " SHOWING_FILES " -j 5 -o found", wrong);
	EXPECT_STATUS(many, 1);
	EXPECT_STREQ(one.out, many.out);
	EXPECT_STATUS(shell("diff -r first found"), 0);
}

TEST(what_the_other_subject_gets_wrong_too_does_not_count)
{
	const char *wrong = misnaming_subject();
	struct ran same =
		perfproof("explore --perf %s --against %s " SHOWING_FILES " -o a", wrong, wrong);
	struct ran right = perfproof("explore --perf %s --against %s " SHOWING_FILES " -o b", wrong,
				     subject("right", "cat"));

	EXPECT_STATUS(same, 0);
	EXPECT_EQ(0U, occurrences(same.out, " 0 no worse"));
	EXPECT_STATUS(right, 1);
}

TEST(a_crash_is_found_and_replaces_no_file)
{
	const char *crashing = subject("crashing", "cat; kill -SEGV $$");
	struct ran first = perfproof("explore --perf %s --ask dump --count 1 -o found", crashing);

	EXPECT_HAS(first.out, "-crash-segv.case");
	shell("for name in found/*; do echo mine >$name; done");
	EXPECT_HAS(perfproof("explore --perf %s --ask dump --count 1 -o found", crashing).out,
		   "-crash-segv-2.case");
	EXPECT_STREQ("mine\n", shell("cat found/*-segv.case").out);
}

TEST(shards_divide_the_scenarios)
{
	EXPECT_HAS(perfproof("explore --count 7 --shard 1/3 -o found").out, "\n3 scenarios: ");
	EXPECT_HAS(perfproof("explore --count 7 --shard 3/3 -o found").out, "\n2 scenarios: ");
}

TEST(only_the_chosen_questions_are_asked)
{
	const char *crashing = subject("crashing", "cat; kill -SEGV $$");

	EXPECT_STATUS(
		perfproof("explore --perf %s --ask kernel,table --count 8 -o found", crashing), 1);
	EXPECT_STREQ("kernel\ntable\n", shell("ls found | cut -d- -f1 | uniq").out);
	EXPECT_HAS(perfproof("explore --ask kernel,tabel -o found").err,
		   "each once: script report");
}

TEST(it_ends_when_its_time_is_up)
{
	EXPECT_STATUS(perfproof("explore --seconds 1 --count 1000000000 -o found"), 0);
}

/* Both faults show in any scenario, so only the time can keep the hang's from being reduced. */
TEST(a_hang_is_not_reduced_long_after_the_time_is_up)
{
	const char *options = "--ask script --count 1 --timeout 2";

	perfproof("explore --perf %s %s -o a", subject("crashing", "cat; kill -SEGV $$"), options);
	perfproof("explore --perf %s %s --seconds 1 -o b", subject("hanging", "cat; sleep 60"),
		  options);
	EXPECT_GT(occurrences(shell("cat b/script-hang.case").out, "\n"),
		  occurrences(shell("cat a/script-crash-segv.case").out, "\n"));
}

/* Only the first run and the last are given the time to get past the first sleep. */
TEST(the_tries_that_reduce_a_hang_are_short)
{
	const char *hanging = subject(
		"hanging",
		printed("cat; [ \"$1\" = evlist ] && [ \"$2\" != -h ] || exit 0; echo >>%s; sleep 2; echo >>%s; sleep 60",
			scratch("begun"), scratch("lasted")));

	EXPECT_STATUS(perfproof("explore --perf %s --ask evlist --count 1 --timeout 4 -o found",
				hanging),
		      1);
	EXPECT_STREQ("\n\n", shell("cat lasted").out);
	EXPECT_GT(strlen(shell("cat begun").out), 2);
}

TEST(wrong_usage_is_refused)
{
	put_text("taken", "");
	EXPECT_HAS(perfproof("explore").err, "needs -o DIR");
	EXPECT_HAS(perfproof("explore -o taken").err, "cannot make the folder taken");
	EXPECT_STATUS(perfproof("explore --perf ./no-such-perf -o found"), 2);
}

TEST_HARNESS_MAIN
