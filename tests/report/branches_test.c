// SPDX-License-Identifier: GPL-2.0
/* "report -b" and "report --branch-history", on synthetic recordings. */
#include "tests/report/rows.h"

#define EVENT "event name=e type=0 size=128 branch_sample_type=0x8 "
#define BRANCH(from, to, cycles, type, flags) \
	" from=" #from " to=" #to " cycles=" #cycles " branch_type=" #type " " flags
#define PREDICTED "mispred=0 predicted=1 in_tx=0 abort=0"
#define MISSED "mispred=1 predicted=0 in_tx=0 abort=0"
#define ABORTED "mispred=0 predicted=0 in_tx=1 abort=1"

/* Types 1, 4 and 6 are a conditional branch, a call and a return. The newest branch is first. */
#define LOOP_IN_BETA(flags) BRANCH(0x1220, 0x1210, 5, 1, flags)
#define ALPHA_CALLS_BETA BRANCH(0x1110, 0x1200, 2, 4, PREDICTED)
#define RETURN_TO_USER BRANCH(0x1120, 0x400010, 9, 6, ABORTED)

static const char five_branches[] = EVENT
	"sample_type=0x903\n" KERNEL_MAP
	"record MMAP misc=2 pid=7 tid=7 start=0x400000 length=0x1000 path=/gone/a.so\n"
	"record SAMPLE misc=1 pid=7 tid=7 ip=0x1218 period=1000" LOOP_IN_BETA(PREDICTED)
		LOOP_IN_BETA(MISSED) LOOP_IN_BETA(PREDICTED) ALPHA_CALLS_BETA
	"\n"
	"record SAMPLE misc=2 pid=7 tid=7 ip=0x400010 period=9000" RETURN_TO_USER "\n";

TEST(each_branch_counts_once_whatever_its_samples_period)
{
	static const char *const forms[] = { "le64", "be64", "be32" };

	for (size_t i = 0; i < ARRAY_SIZE(forms); i++) {
		record_as(forms[i], five_branches);
		EXPECT_HAS(rows("-b -s symbol_from"), "60.00% [k] beta; 40.00% [k] alpha; #");
		EXPECT_HAS(rows("-s dso_to -n"), "80.00% 4 [kernel.kallsyms]; 20.00% 1 a.so; #");
		EXPECT_HAS(
			rows("-s addr_from,addr_to,cycles"),
			"60.00% [k] beta+0x20 [k] beta+0x10 5; 20.00% [k] alpha+0x10 [k] beta 2;");
		EXPECT_HAS(rows("-s mispredict"), "60.00% N; 20.00% N/A; 20.00% Y; #");
		EXPECT_HAS(rows("-s in_tx,abort"), "80.00% . .; 20.00% T A; #");
		EXPECT_HAS(report("-b").out, "# Samples: 2  of event 'cycles");
		EXPECT_HAS(report("-b").out, "# Event count (approx.): 5\n");
	}
}

TEST(the_kinds_of_branch_are_summed_up)
{
	record_as("le64", five_branches);
	EXPECT_HAS(report("-b").out, "# Branch Statistics:\n#\n"
				     "COND_BWD:  60.0%\n"
				     "CROSS_2M:  20.0%\n"
				     "    COND:  60.0%\n"
				     "    CALL:  20.0%\n"
				     "     RET:  20.0%\n");
	EXPECT_LACKS(report("-b -U").out, "RET");
	EXPECT_LACKS(report("").out, "Branch Statistics");
}

TEST(a_history_keeps_one_iteration_of_a_loop)
{
	record_as("le64", five_branches);
	EXPECT_ROWS("--branch-history -S beta -s comm",
		    "10.00% :7; |; ---beta +16 (COND_BWD); beta +32 (cycles:5); beta +0 (CALL); "
		    "alpha +16 (cycles:2 iter:2 avg_cycles:5);");
	EXPECT_ROWS("--branch-history -g none -s "
		    "dso,callchain_branch_predicted,callchain_branch_abort,callchain_branch_cycles",
		    "90.00% a.so 0.0% 1 9; 10.00% [kernel.kallsyms] 100.0% 0 3;");
}

/* The call from alpha is among the branches, so only delta is new. */
TEST(a_history_goes_on_with_the_callers_that_it_does_not_show)
{
	record_as(
		"le64", EVENT
		"sample_type=0x923\n" KERNEL_MAP
		"record SAMPLE misc=1 ip=0x1208 period=1 callchain=-128,0x1208,0x1115,0x1305" ALPHA_CALLS_BETA
		"\n");
	EXPECT_ROWS("--no-children -s dso -g folded,branch",
		    "100.00% [kernel.kallsyms]; 100.00% beta;alpha;delta;");
	EXPECT_HAS(rows("--no-children --branch-history"),
		   "alpha +16 (cycles:2); delta +5 (calltrace);");
}

TEST_HARNESS_MAIN
