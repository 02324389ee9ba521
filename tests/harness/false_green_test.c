// SPDX-License-Identifier: GPL-2.0
/* Subjects that must not pass, however nearly right they are; and some that must. */
#include "tests/harness/subjects.h"
#include "tests/unit.h"

#define STACKS "unwind/leaf/s390x"

TEST(no_baseline_excuses_a_new_crash)
{
	const char *crasher = subject("crasher", "grep -v ' _start+'; kill -SEGV $$");

	put_text("verdict", "subject 99.0 any none\ntest " STACKS " fails\n");
	put_text("stale",
		 "subject 99.0 any none\ntest " STACKS " fixture=1 items=1 run=wrong wrong=1\n");
	EXPECT_STATUS(perfproof("check --perf %s --baseline verdict " STACKS, crasher), 1);
	EXPECT_STATUS(perfproof("check --perf %s --baseline stale " STACKS, crasher), 1);
	perfproof("check --perf %s --save-baseline own " STACKS, crasher);
	EXPECT_STATUS(perfproof("check --perf %s --baseline own " STACKS, crasher), 0);
	EXPECT_STATUS(perfproof("check --perf %s --baseline own " STACKS,
				subject("aborter", "grep -v ' _start+'; kill -ABRT $$")),
		      1);
}

TEST(a_crash_behind_a_wrapper_is_no_refusal)
{
	EXPECT_STATUS(perfproof("check --perf %s damage/cut-raw/le64",
				subject("refuses", "cat; exit 1")),
		      0);
	EXPECT_HAS(perfproof("check --perf %s damage/cut-raw/le64",
			     subject("wrapped", "cat; exit 139"))
			   .out,
		   "was killed by signal 11");
}

TEST(a_sanitisers_report_fails_and_is_shown)
{
	static const char *const reports[] = {
		"==12==ERROR: AddressSanitizer: heap-buffer-overflow on address 0x1",
		"util/session.c:12:3: runtime error: shift exponent 64 is too large",
		"WARNING: ThreadSanitizer: data race (pid=1)",
	};

	for (size_t i = 0; i < ARRAY_SIZE(reports); i++) {
		struct ran ran =
			perfproof("check --perf %s " STACKS,
				  subject("sanitised", printed("cat; echo '%s' >&2", reports[i])));

		EXPECT_STATUS(ran, 1);
		EXPECT_HAS(ran.out, printed("# stderr: %s", reports[i]));
	}
}

TEST(whole_paths_whole_addresses_the_order_and_every_sample_count)
{
	static const char *const faults[][3] = {
		{ "sed 's,(/w/,(/elsewhere/,'", STACKS, "its file" },
		{ "sed 's,(/lib/,(/usr/lib/,'", STACKS, "its file" },
		{ "sed 's,(/w/,(/elsewhere/,'", "recorded/parity-script/s390x", "its file" },
		{ "sed 's,(/w/,(/elsewhere/,'", "unwind/U1-own-code/s390x", "its file" },
		{ "sed '/ main+/s/2aa32d80/2aa32d81/'", STACKS, "frame 7" },
		{ "sed 's/2aa32d80/2aa32d81/'", "unwind/golden-script/s390x", "its address" },
		{ "awk '/%/ { rows = $0 ORS rows; next } 1; END { printf \"%s\", rows }'",
		  "recorded/parity-report/s390x", "out of order" },
		{ "sed '$a 108 14.999999:\\n\\t2aa32d80b32 leaf_spin+0xa (/w/workload)'", STACKS,
		  "the sample at 14.999999" },
		{ "sed '$p'", "endian/sample/period/be64", "one more sample" },
	};

	for (size_t i = 0; i < ARRAY_SIZE(faults); i++) {
		struct ran ran = perfproof("check --perf %s %s", subject("wrong", faults[i][0]),
					   faults[i][1]);

		EXPECT_EQ(1, ran.status) TH_LOG("%s passes %s", faults[i][0], faults[i][1]);
		EXPECT_HAS(ran.out, faults[i][2]);
	}
}

TEST(a_pattern_that_selects_nothing_is_a_mistake)
{
	struct ran ran = perfproof("check " STACKS " unwnid");

	EXPECT_STATUS(ran, 2);
	EXPECT_HAS(ran.err, "no test matches unwnid");
}

TEST(hello_is_unreadable_and_never_better)
{
	const char *hello = script_subject("hello", "perf version 99.0", "echo hello");
	static const char *const tests[] = { STACKS, "endian/record/fork/be64",
					     "header/hostname/be64",
					     "recorded/parity-report/s390x" };

	for (size_t i = 0; i < ARRAY_SIZE(tests); i++) {
		struct ran ran;

		shell("rm -f known");
		perfproof("check --perf %s --save-baseline known %s", subject("wrong", "tr 1a 2b"),
			  tests[i]);
		ran = perfproof("check --perf %s --baseline known %s", hello, tests[i]);
		EXPECT_STATUS(ran, 1);
		EXPECT_HAS(ran.out, "#   got       hello\n");
		EXPECT_LACKS(ran.out, "better");
	}
}

TEST(a_flood_is_cut_off)
{
	struct ran ran = perfproof("check --perf %s " STACKS,
				   script_subject("flood", "perf version 99.0", "exec yes"));

	EXPECT_STATUS(ran, 1);
	EXPECT_HAS(ran.out, "did not stop printing, and was cut off at 64 MiB");
}

TEST(no_process_outlives_its_test)
{
	const char *leaver = subject(
		"leaver",
		printed("cat; setsid sh -c 'sleep 600 & echo $$ $! >%s; wait' </dev/null >/dev/null 2>&1 &\n"
			"until [ -s %s ]; do sleep 0.1; done",
			scratch("pids"), scratch("pids")));

	if (is_emulated())
		SKIP(return, "qemu-user cannot adopt processes");
	EXPECT_STATUS(perfproof("check --perf %s " STACKS, leaver), 0);
	EXPECT_EQ(2, occurrences(shell("for p in $(cat pids); do kill $p || echo gone; done").out,
				 "gone"));
}

TEST(warnings_and_padding_are_no_failure)
{
	const char *roomy = script_subject(
		"roomy", "perf version 99.0",
		printed("out=$(mktemp); %s \"$@\" >$out; status=$?; sed 's/ /   /g' $out; rm $out\n"
			"echo 'Warning: something new' >&2; exit $status",
			perfproof_command()));
	struct ran ran = perfproof(
		"check --perf %s --baseline none '*/s390x' be64 arm-spe/S2-data-source flags/arm64-cut",
		roomy);

	EXPECT_STATUS(ran, 0);
	EXPECT_LACKS(ran.out, "not ok");
	/* perfproof does not imitate every command, and nothing else may be skipped. */
	for (const char *skip = ran.out; (skip = strstr(skip, "# SKIP")); skip++)
		EXPECT_TRUE(starts_with(skip, "# SKIP the subject offers no"));
}

TEST(two_stray_lines_cost_two_items)
{
	const char *stray = subject("stray", "sed '3i stray\n200i another stray'");

	EXPECT_HAS(perfproof("check --perf %s arm-spe/latency", stray).out,
		   ": 944/944 samples (2 extra)");
	EXPECT_HAS(
		perfproof("check --perf %s arm-spe/latency", subject("twice", "sed '3p;200p'")).out,
		": 944/944 samples (2 extra)");
	EXPECT_HAS(
		perfproof("check --perf %s arm-spe/latency", subject("lost", "sed '3d;200d'")).out,
		": 942/944 samples (2 missing)");
}

TEST(from_none_right_to_nearly_all_is_not_worse)
{
	const char *test = "arm-spe/golden-script";
	struct ran ran;

	perfproof("check --perf %s --save-baseline known %s", subject("refuses", "sed d; exit 1"),
		  test);
	ran = perfproof("check --perf %s --baseline known %s",
			subject("nearly", "sed '1,2s/traced/other/'"), test);
	EXPECT_STATUS(ran, 0);
	EXPECT_HAS(ran.out, ": 14/16 samples (2 wrong)");
	EXPECT_HAS(ran.out, "is better than in the baseline");
}

TEST_HARNESS_MAIN
