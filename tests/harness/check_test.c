// SPDX-License-Identifier: GPL-2.0
/* "perfproof check" and "perfproof diff", on subjects that are made to be wrong. */
#include "tests/harness/subjects.h"
#include "tests/unit.h"

TEST(a_subject_that_prints_nothing_fails_every_test)
{
	struct ran ran = perfproof("check --perf /bin/true --shard 1/7");

	EXPECT_STATUS(ran, 1);
	EXPECT_HAS(ran.out, "# Totals: pass:0 ");
	EXPECT_HAS(ran.out, " error:0");
	/* Only what this machine lacks may skip a test, and nothing that the subject does. */
	for (const char *skip = ran.out; (skip = strstr(skip, "# SKIP")); skip++)
		EXPECT_HAS(printed("%.*s", (int)strcspn(skip, "\n"), skip), " is not installed");
}

TEST(a_crash_and_a_hang_fail)
{
	EXPECT_HAS(perfproof("check --perf %s unwind/leaf/s390x",
			     subject("crash", "cat; kill -SEGV $$"))
			   .out,
		   "was killed by signal 11");
	EXPECT_HAS(perfproof("check --timeout 1 --perf %s unwind/leaf/s390x",
			     subject("hang", "cat; sleep 60"))
			   .out,
		   "did not finish in 1 s");
}

TEST(a_failure_has_its_first_difference)
{
	struct ran ran = perfproof("check --perf %s unwind/signal/s390x",
				   subject("short", "grep -v ' main+'"));

	EXPECT_STATUS(ran, 1);
	EXPECT_HAS(ran.out, "not ok 1 unwind/signal/s390x: 0/");
	EXPECT_HAS(ran.out, "# first difference: tid ");
	EXPECT_HAS(ran.out, "#   expected  handler_spin+");
	EXPECT_HAS(ran.out, "# reproduce: ");
}

TEST(a_baseline_tells_worse_from_the_same_and_from_better)
{
	const char *shorter = subject("shorter", "grep -vE ' (_start|__libc_start_main)\\+'");
	const char *same = subject("same", "grep -v ' _start+'");
	struct ran ran;

	EXPECT_STATUS(
		perfproof("check --perf %s --save-baseline known unwind/leaf/s390x 32-bit-twin",
			  same),
		1);
	shell("printf 'reason It loses _start.\\r\\nfor unwind/*' >>known");
	ran = perfproof("check --perf %s --baseline known unwind/leaf/s390x 32-bit-twin", same);
	EXPECT_STATUS(ran, 0);
	EXPECT_HAS(ran.out, " # TODO It loses _start.");
	ran = perfproof("check --perf %s --baseline known unwind/leaf/s390x", shorter);
	EXPECT_STATUS(ran, 1);
	EXPECT_HAS(ran.out, "this is worse than in the baseline");
	ran = perfproof("check --baseline known unwind/leaf/s390x");
	EXPECT_STATUS(ran, 0);
	EXPECT_HAS(ran.out, "is better than in the baseline");
	shell("printf '\\ntest unwind/gone/s390x items=1' >>known");
	EXPECT_HAS(perfproof("check --baseline known unwind/gone unwind/leaf/s390x").out,
		   "no longer exists");
	shell("printf '\\ntest x items=2 wrong=3' >>known");
	EXPECT_HAS(perfproof("check --baseline known").err, "cannot make sense of \"wrong=3\"");
}

TEST(saving_a_part_keeps_the_rest_of_a_baseline)
{
	const char *wrong = subject("wrong", "grep -v ' _start+'"), *saved;

	put_text(
		"known",
		"subject 1.0 any none\ntest unwind/leaf/s390x fails\ntest unwind/leaf/arm64 fails\ntest unwind/leaf/gone skipped\ntest unwind/signal/s390x items=3 short=2:4\ntest pmus/listed.case/arm64 fails\ntest data/corpus/a.data fails\n");
	perfproof("check --perf %s --save-baseline known 'leaf/[sg]*'", wrong);
	perfproof("check --save-baseline known unwind/leaf/arm64");
	saved = shell("cat known").out;
	EXPECT_HAS(saved, "test unwind/leaf/s390x fails\n");
	EXPECT_HAS(saved, "test unwind/leaf/arm64 fixture=");
	EXPECT_HAS(saved, " items=3 short=2:4\n");
	EXPECT_HAS(saved, "test pmus/listed/arm64 fails\n");
	EXPECT_HAS(saved, "test data/corpus/a.data fails\n");
	EXPECT_LACKS(saved, "gone");
}

TEST(slips_on_the_command_line_are_named)
{
	struct ran ran = perfproof("check unwind/leaf >/dev/full");

	EXPECT_STATUS(ran, 2);
	EXPECT_HAS(ran.err, "No space left");
	EXPECT_STATUS(perfproof("check --shard 2/2 unwnid"), 2);
	EXPECT_STATUS(perfproof("check --shard 2/2 unwind/leaf/s390x"), 0);
	EXPECT_HAS(perfproof("check --defect absent").err, "there is no \"absent\"");
	EXPECT_HAS(shell("TMPDIR=. %s check --keep 32-bit-twin", perfproof_command()).out,
		   printed("are kept in %s", scratch("perfproof-")));
}

TEST(a_skip_says_why_and_is_a_regression)
{
	const char *bare = put_text(
		"bare", "#!/bin/sh\necho 'perf version 1.0'; echo 'libopencsd: [ OFF ]'\n");
	struct ran ran;

	shell("chmod +x bare");
	ran = perfproof("check --perf %s cs-etm/calls", bare);
	EXPECT_STATUS(ran, 4);
	EXPECT_HAS(ran.out, "# SKIP the subject was built without libopencsd");
	EXPECT_STATUS(perfproof("check --perf %s --require cs-etm cs-etm/calls", bare), 1);
	perfproof("check --save-baseline known cs-etm/calls");
	EXPECT_STATUS(perfproof("check --perf %s --baseline known cs-etm/calls", bare), 1);
}

TEST(each_oracle_can_fail)
{
	static const char *const trials[][2] = {
		{ "sed 5d", "cs-etm/basic-instructions/arm64-one-cpu" },
		{ "sed 5p", "cs-etm/basic-instructions/arm64-one-cpu" },
		{ "sed '9s/\\[000/[001/'", "cs-etm/basic-branches/arm64-one-cpu" },
		{ "sed '0,/jcc/s//jmp/'", "cs-etm/flags/arm64" },
		{ "sed '7s/.$/1/'", "arm-spe/S1-physical-address/arm64" },
		{ "sed '$p'", "arm-spe/latency" },
		{ "sed '0,/^\\t.*main/s//\\t 1 main/'", "unwind/U2-no-invented-frame/s390x" },
		{ "sed '/ 5.000000:/,/^$/d'", "unwind/U2-no-invented-frame/s390x" },
		{ "sed '$a 70000 9.000000:'", "unwind/U1-every-instruction/x86_64" },
		{ "sed 's/^ *[0-9]* / 1 /'", "unwind/leaf/s390x" },
		{ "awk '{ print; all = all $0 ORS } END { print all }'", "unwind/leaf/s390x" },
		{ "sed 's/ leaf+/ other+/'", "unwind/U10-entry-points/ppc64" },
		{ "sed 's/dump exhausted/complete/'", "unwind/U13-reason/x86_64" },
		{ "grep -v ' _start'", "unwind/U1-every-instruction/x86_64" },
		{ "sed s/s390x/s390/", "endian/recorded/parity-header/s390x" },
		{ "sed s/__schedule/other/", "endian/recorded/golden-report/s390x" },
		{ "tr 3 4", "endian/record/fork/be64" },
		{ "sed 's/L1 hit/L2 hit/'", "arm-spe/S2-data-source/arm64" },
		{ "sed 's/ EXCL//'", "arm-spe/packets-operations/le64" },
		{ "sed 's/ pinned = 1,/& task = 1,/'", "endian/attr/flags/be64" },
		{ "sed 's/sig=10/sig=12/'", "endian/recorded/tracepoints/s390x" },
		{ "sed '0,/ main+0x/s// main+0x1/'", "unwind/U1-own-code/s390x" },
	};

	for (size_t i = 0; i < ARRAY_SIZE(trials); i++) {
		EXPECT_EQ(1, perfproof("check --perf %s %s", subject("wrong", trials[i][0]),
				       trials[i][1])
				     .status)
		TH_LOG("%s passes %s", trials[i][0], trials[i][1]);
	}
}

TEST(shards_are_even_and_cover_all)
{
	size_t all = occurrences(perfproof("check --list").out, "\n");

	EXPECT_LE(500, all);
	for (size_t i = 1; i <= 3; i++)
		EXPECT_EQ((all + 3 - i) / 3,
			  occurrences(perfproof("check --list --shard %zu/3 | tee -a names", i).out,
				      "\n"));
	EXPECT_EQ(all, occurrences(shell("sort -u names").out, "\n"));
}

TEST(a_mistake_in_a_case_has_its_line)
{
	static const char *const mistakes[][2] = {
		{ "fixtures le64\nrnu script\n", "a.case:2: unknown keyword \"rnu\"" },
		{ "expect luck\n", "a.case:1: expected truth stacks" },
		{ "version 99\n", "a.case:1: version 99 needs a later perfproof" },
		{ "status 3-1\n", "a.case:1: expected exit statuses" },
		{ "status x\n", "a.case:1: expected exit statuses" },
		{ "fixtures absent/x\nrun script\nexpect truth stacks\n", "no fixture in" },
		{ "fixtures le64\nrun script\nexpect truth values\nevent colour=1\n",
		  "a.case:4: there is no place for \"colour\"" },
		{ "fixtures le64\nrun script\nexpect truth values\nevent size=128\n",
		  "it could not fail" },
		{ "version 2\nfixtures le64\nrun script\nexpect truth values\n",
		  "a.case: it checks no value: it needs an \"event\"" },
		{ "version 2\nfixtures le64\nrun script\nexpect truth values\nevent size=128\nlacks - x\n",
		  "a.case: it checks no value: it needs a \"shows\"" },
		{ "version 2\nfixtures le64\nrun script -F comm\nexpect truth values\nevent size=128 sample_type=2\nrecord SAMPLE pid=7 tid=7\n",
		  "a.case: it checks no value: its command shows none" },
		{ "version 2\nrun script # note\n", "a.case:2: a comment needs a line of its own" },
		{ "version 2\nrun perf script\n", "a.case:2: leave out \"perf\"" },
		{ "version 2\nrun script \u2013F ip\n",
		  "a.case:2: write dashes and quotes in ASCII" },
		{ "version 2\nrecord COMM comm=\"a pid=1\n",
		  "a.case:2: a double quote is not closed" },
		{ "samples with colour\n", "a.case:1: a trait is one of" },
		{ "version 2\nfixtures le64\nrun script -F ip\nexpect truth values\nevent size=128\nrecord SAMPLE\nmeans colour=1\n",
		  "does not show the colour of the sample of a.case, line 6" },
		{ "fixtures le64\nrun script\nexpect truth values\nevent size=128\nrecord FORK parent=1\n",
		  "a.case:5: there is no place for \"parent\" here, only for: " },
		{ "fixtures le64\nrun script\nexpect truth values\nevent size=128\nrecord FORK parent=1\n",
		  " pid ppid tid ptid time" },
		{ "version 2\ninclude absent.inc\n", "a.case:2: cannot include " },
	};

	shell("mkdir -p mine/tests/s");
	for (size_t i = 0; i < ARRAY_SIZE(mistakes); i++) {
		struct ran ran;

		put_text("mine/tests/s/a.case", mistakes[i][0]);
		ran = perfproof("check --share mine 2>&1");
		EXPECT_STATUS(ran, 2);
		EXPECT_HAS(ran.out, mistakes[i][1]);
	}
}

TEST(a_case_that_cannot_be_read_stops_no_other_and_is_no_pass)
{
	struct ran ran;

	put_text("mine/tests/s/bad.case", "rnu script\n");
	put_text("mine/tests/s/good.case",
		 "version 2\nfixtures le64\nrun script -F ip\nexpect truth values\n"
		 "event size=128 sample_type=3\nrecord SAMPLE misc=2 pid=7 tid=7 ip=0x10\n");
	ran = perfproof("check --share mine --save-baseline saved");
	EXPECT_STATUS(ran, 2);
	EXPECT_HAS(ran.out, "\nok 1 s/good/le64\n");
	EXPECT_HAS(ran.err, "bad.case:1: unknown keyword");
	EXPECT_STATUS(shell("test -e saved"), 1);
	EXPECT_STATUS(perfproof("check --share mine --list good"), 2);
	EXPECT_HAS(perfproof("check --share mine good bad").err, "bad.case:1: unknown keyword");
}

TEST(a_case_of_version_1_that_checks_no_value_runs_with_a_warning)
{
	struct ran ran;

	put_text("mine/tests/s/a.case",
		 "fixtures le64\nrun script -F ip\nexpect truth values\n"
		 "event size=128 sample_type=1\nrecord SAMPLE ip=0xab\nlacks - cd\n");
	ran = perfproof("check --share mine");
	EXPECT_STATUS(ran, 0);
	EXPECT_HAS(ran.out, "a.case: it checks no value");
}

TEST(golden_files_need_a_witness)
{
	static const char start[] =
		"fixtures le64\nrun script -F ip\nevent size=128 sample_type=1\nrecord SAMPLE ip=0xab\n";

	shell("mkdir -p mine/tests/s");
	put_text("mine/tests/s/g.case", printed("%sexpect golden script\n", start));
	EXPECT_HAS(perfproof("check --share mine --update-golden").out, "no truth or parity test");
	put_text("mine/tests/s/t.case", printed("%sexpect truth values\nshows - cd\n", start));
	EXPECT_HAS(perfproof("check --share mine --update-golden").out, "s/t/le64 fails");
	put_text("mine/tests/s/t.case", printed("%sexpect truth values\nshows - ab\n", start));
	EXPECT_HAS(squeezed(perfproof("check --share mine --update-golden").out), "+ ab");
	EXPECT_STATUS(perfproof("check --share mine"), 0);
}

TEST(diff_groups_by_kind)
{
	const char *input = printed("-i %s --symfs %s", fixture("s390x/dwarf/perf.data"),
				    fixture("s390x/symfs"));
	struct ran ran = perfproof("diff --perf %s %s",
				   subject("other", "grep -v ' _start+' | sed s/cmp_spin/other/"),
				   input);
	const char *same = subject("same", "cat");

	EXPECT_STATUS(ran, 1);
	EXPECT_HAS(ran.out, "script: stacks that A ends sooner: ");
	EXPECT_HAS(ran.out, "script: stacks with another name for a frame: ");
	EXPECT_HAS(ran.out, "report: values that A lacks: 1\n");
	EXPECT_HAS(ran.out, "header: all ");
	EXPECT_STATUS(perfproof("diff --perf %s --perf %s %s", same, same, input), 0);
	EXPECT_STATUS(perfproof("diff --perf %s -i absent", same), 2);
	EXPECT_HAS(perfproof("diff --perf %s -i -", same).err, "save it as a file");
	EXPECT_STATUS(perfproof("diff --perf /bin/true --perf /bin/true %s", input), 2);
}

TEST(diff_sees_a_wrong_page_or_folder_and_not_a_spelling)
{
	const char *input = printed("-i %s --symfs %s", fixture("s390x/dwarf/perf.data"),
				    fixture("s390x/symfs"));

	EXPECT_HAS(perfproof("diff --perf %s %s", subject("page", "sed s/2aa32d80/2aa32d81/"),
			     input)
			   .out,
		   "script: stacks with another frame: ");
	EXPECT_HAS(perfproof("diff --perf %s %s",
			     subject("folder", "sed s,/w/workload\\),/x/workload\\),"), input)
			   .out,
		   "script: stacks with another file for a frame: ");
	EXPECT_STATUS(perfproof("diff --perf %s %s",
				subject("spelt", "sed 's/cmp_spin/&(int, long)/'"), input),
		      0);
}

TEST_HARNESS_MAIN
