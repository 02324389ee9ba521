// SPDX-License-Identifier: GPL-2.0
/* "perfproof reduce", on a synthetic recording and subjects with a fault put into their output. */
#include "tests/harness/subjects.h"
#include "tests/unit.h"

enum { NR_SAMPLES = 1500, ODD_SAMPLE = 1234, ODD_PERIOD = 777777 };

#define WRONG_PERIOD "sed 's/ 777777 / 777778 /'"

/* The second event has the one odd sample, which is past the first stretch that is searched. */
static const char *private_recording(const char *name)
{
	struct text text = { 0 };

	text_puts(&text,
		  "feature HOSTNAME hostname=secret-host\n"
		  "feature OSRELEASE os_release=secret-release\n"
		  "event name=cpu-clock type=1 size=128 sample_type=0x10107 ids=1\n"
		  "event name=task-clock type=1 config=1 size=128 sample_type=0x10107 ids=2\n"
		  "record COMM pid=7 tid=7 comm=secret-job\n"
		  "record COMM pid=8 tid=8 comm=bystander\n"
		  "record MMAP misc=2 pid=7 tid=7 start=0x1000 length=0x1000 path=/secret/file\n");
	for (int i = 1; i <= NR_SAMPLES; i++)
		text_printf(
			&text,
			"record SAMPLE event=%d identifier=%d misc=2 pid=7 tid=7 ip=0x1100 time=%d000 "
			"period=%d\n",
			i == ODD_SAMPLE, 1 + (i == ODD_SAMPLE), i,
			i == ODD_SAMPLE ? ODD_PERIOD : 1);
	return recording(name, "le64", text_string(&text));
}

TEST(one_sample_remains_and_is_a_case)
{
	const char *input = private_recording("one.data"), *wrong = subject("one", WRONG_PERIOD);
	const char *before = shell("cksum <%s", input).out;
	struct ran ran = perfproof("reduce --perf %s -i %s -o small", wrong, input);

	ASSERT_EQ(0, ran.status);
	EXPECT_STREQ(before, shell("cksum <%s", input).out);
	EXPECT_STREQ("777777", squeezed(perfproof("script -F period -i small/perf.data").out));
	EXPECT_STREQ("task-clock\n", perfproof("evlist -i small/perf.data").out);
	EXPECT_EQ(1, occurrences(ran.out, "secret-host"));
	EXPECT_NE(0, shell("grep -a -e bystander -e secret-release small/perf.data").status);
	EXPECT_EQ(1, shell("small/run.sh %s", wrong).status);
	EXPECT_EQ(0, shell("small/run.sh %s", perfproof_command()).status);
	EXPECT_EQ(1, perfproof("check --share small --perf %s", wrong).status);
	EXPECT_EQ(0, perfproof("check --share small").status);
}

TEST(scrubbing_leaves_only_the_name_that_matters)
{
	const char *wrong = subject("named", "sed '/secret-job/s/ 777777 / 777778 /'");
	struct ran ran = perfproof("reduce --scrub --perf %s -i %s -o scrubbed", wrong,
				   private_recording("named.data"));

	ASSERT_EQ(0, ran.status);
	EXPECT_EQ(1, occurrences(ran.out, "secret-job"));
	EXPECT_STREQ("secret-job\n", shell("grep -rhao 'secret[-/a-z]*' scrubbed | sort -u").out);
}

TEST(scrubbing_clears_the_stack_but_for_what_unwinds)
{
	const char *wrong = subject("loser", "grep -v ' chain5+'");
	struct ran ran = perfproof("reduce --scrub --perf %s -i %s --symfs %s -o stack", wrong,
				   fixture("s390x/dwarf/perf.data"), fixture("s390x/symfs"));
	const char *memory = strstr(ran.out, "memory");

	ASSERT_EQ(0, ran.status);
	ASSERT_NE(NULL, memory);
	EXPECT_GT(strtol(memory + strlen("memory"), NULL, 10), 0);
	EXPECT_LT(strtol(memory + strlen("memory"), NULL, 10), 64);
	EXPECT_EQ(1, shell("stack/run.sh %s", wrong).status);
	EXPECT_EQ(0, shell("test -f stack/symfs/w/workload").status);
}

TEST(agreement_and_bad_input_leave_no_folder)
{
	const char *right = subject("right", "cat");

	EXPECT_EQ(1,
		  perfproof("reduce --perf %s -i %s -o none", right, private_recording("same.data"))
			  .status);
	EXPECT_EQ(2, perfproof("reduce --perf %s -i %s -o none", right, right).status);
	EXPECT_NE(0, shell("test -e none").status);
}

TEST_HARNESS_MAIN
