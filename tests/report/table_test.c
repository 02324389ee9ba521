// SPDX-License-Identifier: GPL-2.0
/*
 * The keys, fields, filters and layouts of report's tables. Each recording is synthetic, and its
 * periods add up to 100 where they can, so a row's percentage is the sum of its samples' periods.
 */
#include "tests/report/rows.h"

static const char *const forms[] = { "le64", "be64" };

/* Threads 7 and 8 are one process. CPUs 0 and 1 are socket 0, and CPU 2 is socket 1. */
static const char threads[] =
	"event name=e type=1 size=128 sample_type=0x187 sample_id_all=1\n"
	"feature EVENT_DESC\n"
	"feature NRCPUS cpus_available=3 cpus_online=3\n"
	"feature CPU_TOPOLOGY sockets=0-1 sockets=2 threads=\"0\" core=0 socket=0 core=1 socket=0 core=0 socket=1\n" KERNEL_MAP
	"record COMM pid=7 tid=7 comm=app1\n"
	"record COMM pid=7 tid=8 comm=j,22\n"
	"record COMM pid=9 tid=9 comm=app3\n"
	"record MMAP misc=2 pid=7 tid=7 start=0x400000 length=0x2000 path=/gone/a.so\n"
	"record SAMPLE misc=1 pid=7 tid=7 cpu=0 ip=0x1104 time=1050000000 period=40\n"
	"record SAMPLE misc=1 pid=7 tid=8 cpu=1 ip=0x1208 time=1150000000 period=25\n"
	"record SAMPLE misc=1 pid=9 tid=9 cpu=2 ip=0x1104 time=1160000000 period=20\n"
	"record SAMPLE misc=2 pid=7 tid=7 cpu=1 ip=0x400010 time=1250000000 period=10\n"
	"record SAMPLE misc=1 pid=9 tid=9 cpu=2 ip=0x1108 time=1260000000 period=5\n";

TEST(keys_of_the_thread_and_the_moment)
{
	for (size_t i = 0; i < ARRAY_SIZE(forms); i++) {
		record_as(forms[i], threads);
		EXPECT_ROWS("-s comm", "50.00% app1; 25.00% app3; 25.00% j,22;");
		EXPECT_ROWS("-s comm_nodigit", "75.00% app<N>; 25.00% j,<N>;");
		EXPECT_ROWS("-s pid", "50.00% 7:app1; 25.00% 8:j,22; 25.00% 9:app3;");
		EXPECT_ROWS("-s TGID", "75.00% 7:app1; 25.00% 9:app3;");
		EXPECT_ROWS("-s cpu", "40.00% 000; 35.00% 001; 25.00% 002;");
		EXPECT_ROWS("-s socket", "75.00% 000; 25.00% 001;");
		EXPECT_ROWS("-s time", "45.00% 1.100000; 40.00% 1.000000; 15.00% 1.200000;");
		EXPECT_ROWS("-s time --ns --time-quantum 200ms",
			    "85.00% 1.000000000; 15.00% 1.200000000;");
	}
}

TEST(keys_of_the_code)
{
	record_as("le64", threads);
	EXPECT_ROWS("-s dso", "90.00% [kernel.kallsyms]; 10.00% a.so;");
	EXPECT_ROWS("-s sym", "65.00% [k] alpha; 25.00% [k] beta; 10.00% [.] 0x0000000000000010;");
	EXPECT_ROWS("-s symoff -d '[kernel.kallsyms]'",
		    "60.00% [k] alpha+0x4; 25.00% [k] beta+0x8; 5.00% [k] alpha+0x8;");
	EXPECT_ROWS("-s addr", "60.00% 0x1104; 25.00% 0x1208; 10.00% 0x400010; 5.00% 0x1108;");
	EXPECT_ROWS("-s symbol_size", "65.00% 256; 25.00% 128; 10.00% unknown;");
	EXPECT_ROWS("-s dso_size", "90.00% 1048576; 10.00% 8192;");
}

TEST(fields_choose_the_columns_and_the_order)
{
	record_as("le64", threads);
	EXPECT_ROWS("-F sample,period,comm", "2 50 app1; 2 25 app3; 1 25 j,22;");
	EXPECT_ROWS("-F cpu,overhead", "000 40.00%; 001 35.00%; 002 25.00%;");
	EXPECT_ROWS("-F period -s sample,cpu", "35 2 001; 25 2 002; 40 1 000;");
	EXPECT_ROWS("-F +period -s tgid", "75.00% 75 7:app1; 25.00% 25 9:app3;");
	EXPECT_ROWS("--show-cpu-utilization -s tgid",
		    "75.00% 65.00% 10.00% 7:app1; 25.00% 25.00% 0.00% 9:app3;");
	EXPECT_ROWS("-F overhead_children,socket", "N/A 000; N/A 001;");
	EXPECT_ROWS("-s +cpu --percent-limit 30", "40.00% app1 [kernel.kallsyms] [k] alpha 000;");
}

TEST(separators_and_widths)
{
	record_as("le64", threads);
	EXPECT_STREQ(" 50.00% ,app1   \n 25.00% ,app3   \n 25.00% ,j.22   \n\n\n",
		     report("-q -t , -s comm").out);
	EXPECT_HAS(report("-t ';' -n -s comm").out, "# Overhead;     Samples;Command\n 50.00%");
	EXPECT_HAS(report("-w 10,3 -s comm").out,
		   "#   Overhead  Com\n# ..........  ...\n#\n      50.00%  app\n");
}

TEST(filters_hide_rows_but_keep_the_total)
{
	record_as("le64", threads);
	EXPECT_ROWS("-s comm -d a.so", "10.00% app1;");
	EXPECT_ROWS("-s comm -d /gone/a.so --percentage relative", "100.00% app1;");
	EXPECT_ROWS("-s comm -S alpha,gamma", "40.00% app1; 25.00% app3;");
	EXPECT_ROWS("-s comm --symbol-filter et", "25.00% j,22;");
	EXPECT_ROWS("-s cpu --socket-filter 1", "25.00% 002;");
	EXPECT_ROWS("-s cpu --pid 7 --percentage relative", "53.33% 000; 46.67% 001;");
	EXPECT_ROWS("-s comm,sym -S beta", "# symbol: beta; 25.00% j,22;");
	EXPECT_ROWS("-s sym -S beta", "# symbol: beta; 25.00% [k] beta;");
}

TEST(other_filters_take_samples_out_of_the_total)
{
	record_as("le64", threads);
	EXPECT_ROWS("-s tgid -U", "72.22% 7:app1; 27.78% 9:app3;");
	EXPECT_ROWS("-s comm -C 1", "71.43% j,22; 28.57% app1;");
	EXPECT_ROWS("-s comm --time 1.2,", "66.67% app1; 33.33% app3;");
}

TEST(a_hierarchy_has_a_level_for_each_key)
{
	record_as("le64", threads);
	EXPECT_HAS(report("-H -s tgid,cpu").out, "#    Overhead  Tgid:Command / CPU\n"
						 "# ...........  ..................\n"
						 "#\n"
						 "    75.00%     7:app1   \n"
						 "       40.00%     000\n"
						 "       35.00%     001\n"
						 "    25.00%     9:app3   \n"
						 "       25.00%     002\n");
	EXPECT_ROWS("-H -s '{socket,tgid},cpu' --percent-limit 30",
		    "75.00% 000 7:app1; 40.00% 000; 35.00% 001;");
	EXPECT_ROWS("-H -s socket,cpu --percent-limit 50", "75.00% 000; no entry >= 50.00%;");
}

#define THREE_EVENTS                                             \
	"event name=a type=1 size=128 sample_type=0x143 ids=1\n" \
	"event name=b type=1 size=128 sample_type=0x143 ids=2\n" \
	"event name=c type=1 size=128 sample_type=0x143 ids=3\n" \
	"feature EVENT_DESC\n" KERNEL_MAP

#define THEIR_SAMPLES                                     \
	"record SAMPLE misc=1 id=1 ip=0x1100 period=30\n" \
	"record SAMPLE misc=1 id=2 ip=0x1200 period=8\n"  \
	"record SAMPLE misc=1 id=1 ip=0x1200 period=10\n" \
	"record SAMPLE misc=1 id=3 ip=0x1100 period=1\n"  \
	"record SAMPLE misc=1 id=2 ip=0x1300 period=2\n"

TEST(a_group_has_a_part_of_each_field_for_each_event)
{
	record_as("be64",
		  THREE_EVENTS "feature GROUP_DESC name=pair leader=0 members=2\n" THEIR_SAMPLES);
	EXPECT_ROWS("--group -s sym", "75.00% 0.00% [k] alpha; 25.00% 80.00% [k] beta; "
				      "0.00% 20.00% [k] delta; 100.00% [k] alpha;");
	EXPECT_ROWS("--group-sort-idx 1 -F period,sym",
		    "10 8 [k] beta; 0 2 [k] delta; 30 0 [k] alpha; 1 [k] alpha;");
	EXPECT_HAS(report("--group").out, "# Samples: 4  of events 'pair { a, b }'\n"
					  "# Event count (approx.): 50\n");
	EXPECT_EQ(3, occurrences(report("").out, "# Samples:"));
}

TEST(without_groups_all_events_are_one)
{
	record_as("le64", THREE_EVENTS THEIR_SAMPLES);
	EXPECT_ROWS("--group -F period,sym", "30 0 1 [k] alpha; 10 8 0 [k] beta; 0 2 0 [k] delta;");
	EXPECT_HAS(report("--group").out, "of events 'a, b, c'");
}

/* As on a hybrid machine, or where a dummy event leads. */
TEST(a_group_whose_leader_has_no_samples_is_shown)
{
	record_as("le64", THREE_EVENTS "feature GROUP_DESC name=all leader=0 members=9\n"
				       "record SAMPLE misc=1 id=2 ip=0x1200 period=8\n");
	EXPECT_ROWS("--group -F period,sym", "8 [k] beta;");
	EXPECT_ROWS("--group --no-skip-empty -F period,sym", "0 8 0 [k] beta;");
}

TEST(events_switch_the_others_on_and_off)
{
	record_as("le64", THREE_EVENTS THEIR_SAMPLES);
	EXPECT_ROWS("--switch-on b --switch-off c -F period", "10;");
	EXPECT_ROWS("--switch-on b --switch-off c --show-on-off-events -F period", "10; 10; 1;");
	EXPECT_ROWS("--switch-off c -F period", "40; 8;");
}

/*
 * The sources are, by <linux/perf_event.h>: a load that hit L1 and the L1 TLB; and a locked store
 * to RAM that missed the TLB, found a modified line, and was blocked by its address.
 */
#define L1_LOAD "data_src=0x228100142"
#define RAM_STORE "data_src=0x41a12801044"

static const char accesses[] =
	"event name=e type=1 size=128 sample_type=0x1ea800b\n" KERNEL_MAP
	"record MMAP misc=0x2002 pid=7 tid=7 start=0x500000 length=0x1000 path=/gone/data\n"
	"record SAMPLE misc=1 pid=7 tid=7 ip=0x1104 addr=0x1208 weight=0x000300020000001e " L1_LOAD
	" phys_addr=0x208 transaction=0 cgroup=0 data_page_size=4096 code_page_size=2097152\n"
	"record CGROUP id=5 path=/five\n"
	"record SAMPLE misc=1 pid=7 tid=7 ip=0x1104 addr=0x1230 weight=0x000300040000001e " L1_LOAD
	" phys_addr=0x230 transaction=0 cgroup=5 data_page_size=4096 code_page_size=2097152\n"
	"record SAMPLE misc=1 pid=7 tid=7 ip=0x1200 addr=0x500040 weight=0x0009000500000028 " RAM_STORE
	" phys_addr=0x40 transaction=0x2a00000026 cgroup=5 data_page_size=2097152 code_page_size=4096\n";

TEST(keys_of_a_memory_access)
{
	for (size_t i = 0; i < ARRAY_SIZE(forms); i++) {
		record_as(forms[i], accesses);
		EXPECT_ROWS(
			"--mem-mode -s mem,snoop,tlb,locked,blocked",
			"60.00% L1 hit None L1 hit No N/A; 40.00% RAM hit HitM N/A miss Yes Addr;");
		EXPECT_ROWS("--mem-mode -s symbol_daddr -S alpha",
			    "30.00% [k] beta+0x8; 30.00% [k] beta+0x30;");
		EXPECT_ROWS(
			"--mem-mode -s dcacheline,dso_daddr",
			"60.00% [k] beta+0x0 [kernel.kallsyms]; 40.00% [.] 0x0000000000000040 data;");
		EXPECT_ROWS("--mem-mode -s data_page_size,code_page_size,symbol_iaddr",
			    "60.00% 4K 2M [k] alpha; 40.00% 2M 4K [k] beta;");
		EXPECT_ROWS("--mem-mode -s cgroup", "70.00% /five; 30.00% N/A;");
		EXPECT_ROWS("--mem-mode -s transaction", "60.00%; 40.00% TX SYNC CON :2a;");
	}
}

TEST(weights_are_keys_sums_or_averages)
{
	record_as("le64", accesses);
	EXPECT_ROWS("--mem-mode -s local_weight,weight", "60.00% 30 60; 40.00% 40 40;");
	EXPECT_ROWS("--mem-mode -s local_ins_lat", "40.00% 5; 30.00% 4; 30.00% 2;");
	EXPECT_ROWS("--mem-mode -s local_retire_lat,p_stage_cyc", "60.00% 3 6; 40.00% 9 9;");
	/* As in perf, it is the sum that sorts. */
	EXPECT_ROWS("-F weight1,weight2,weight3,sym",
		    "30.0 3.0 3.0 [k] alpha; 40.0 5.0 9.0 [k] beta;");
}

TEST(shares_of_the_memory_accesses)
{
	record_as("le64", accesses);
	EXPECT_HAS(squeezed(report("--mem-mode -F op,cache,memory,snoop,dtlb,sym").out),
		   "# Load Store L1 Other RAM Other HitM Other L1-Hit Miss Symbol");
	EXPECT_ROWS("--mem-mode -F op,cache,memory,snoop,dtlb,sym",
		    "60.0% 0.0% 60.0% 0.0% 0.0% 60.0% 0.0% 60.0% 60.0% 0.0% [k] alpha; "
		    "0.0% 40.0% 0.0% 40.0% 40.0% 0.0% 40.0% 0.0% 0.0% 40.0% [k] beta;");
}

/* alpha runs alone for 20. beta then runs for 80, but on four threads at once. */
TEST(latency_is_shared_among_the_running_threads)
{
	record_as(
		"le64",
		"event name=e type=1 size=128 sample_type=0x107 sample_id_all=1 context_switch=1\n"
		"feature NRCPUS cpus_available=4 cpus_online=4\n" KERNEL_MAP
		"record SAMPLE misc=1 tid=7 ip=0x1100 time=1 period=10\n"
		"record SWITCH id.tid=8 id.time=2\n"
		"record SWITCH id.tid=9 id.time=3\n"
		"record SWITCH id.tid=10 id.time=4\n"
		"record SAMPLE misc=1 tid=8 ip=0x1200 time=5 period=80\n"
		"record SWITCH misc=0x2000 id.tid=8 id.time=6\n"
		"record SWITCH misc=0x2000 id.tid=9 id.time=7\n"
		"record EXIT tid=10 id.time=8\n"
		"record SAMPLE misc=1 tid=7 ip=0x1100 time=9 period=10\n");
	EXPECT_ROWS("--latency -s sym", "50.00% 80.00% [k] beta; 50.00% 20.00% [k] alpha;");
	EXPECT_ROWS("-s parallelism", "80.00% 4; 20.00% 1;");
	EXPECT_ROWS("--parallelism 1-2 -s sym", "20.00% [k] alpha;");
}

TEST(a_thread_is_in_its_last_cgroup_namespace)
{
	record_as("le64", "event name=e type=1 size=128 sample_type=0x103\n"
			  "record SAMPLE tid=7 period=30\n"
			  "record NAMESPACES tid=7 dev=1,1,1,1,1,1,3 inode=1,1,1,1,1,1,0xf0\n"
			  "record SAMPLE tid=7 period=60\n"
			  "record SAMPLE tid=8 period=10\n");
	EXPECT_ROWS("-s cgroup_id", "60.00% 3/0xf0; 40.00% 0/0x0;");
}

/* These recordings are real. The expected values are from libtraceevent's text of each sample. */
TEST(a_tracepoint_has_its_fields_as_keys)
{
	static const char *const machines[] = { "x86_64", "ppc32" };
	static const char options[] =
		"-q -g none --no-children -F sample -s switch.next_pid,next_comm,prev_state";
	static const char counted[] =
		"sed -n 's/.*state=\\(.*\\) ==> next_comm=\\(.*\\) next_pid=\\([0-9]*\\) .*/\\3 \\2 \\1/p' | sort | uniq -c";
	static const char tidied[] = "awk 'NF == 4 { $1 = $1; print }' | sort";

	if (!strstr(perfproof("version --build-options").out, "traceevent: [ on"))
		SKIP(return, "this build has no libtraceevent");
	for (size_t i = 0; i < ARRAY_SIZE(machines); i++) {
		const char *input = printed("-i %s/tracepoint/perf.data", fixture(machines[i]));
		const char *expected =
			perfproof("script %s -F trace | %s | %s", input, counted, tidied).out;

		ASSERT_GT(occurrences(expected, "\n"), 1);
		EXPECT_STREQ(expected, perfproof("report %s %s | %s", input, options, tidied).out);
		EXPECT_HAS(perfproof("report %s --raw-trace -g none", input).out,
			   " /w/workload-fp ");
	}
}

/* The truth has each record's class and subclass. 4 and 5 are SIMD loads and stores. */
TEST(an_spe_record_says_which_vector_unit_it_used)
{
	const char *folder = printed("%s/plain", fixture("arm64.spe"));
	int loads_and_stores = atoi(shell("grep -cE ' memory=(0x)?[45] ' %s/truth", folder).out);

	ASSERT_GT(loads_and_stores, 0);
	EXPECT_HAS(
		squeezed(perfproof("report -q -i %s/perf.data --itrace=i1i -F sample,simd", folder)
				 .out),
		printed(" %d [.] ASE", loads_and_stores));
}

TEST(what_cannot_be_done_is_refused_by_name)
{
	record_as("le64", threads);
	EXPECT_REFUSED("-s comm,type", "--sort: the key \"type\" is not supported");
	EXPECT_REFUSED("-F colour", "--fields: the key \"colour\"");
	EXPECT_REFUSED("-s ''", "not supported");
	EXPECT_REFUSED("-b", "record with -b");
	EXPECT_REFUSED("-s symbol_from", "record with -b");
	EXPECT_REFUSED("-p alpha", "record with -g");
	EXPECT_REFUSED("--latency", "record with --latency");
	EXPECT_REFUSED("--mem-mode", "perf mem record");
	EXPECT_REFUSED("--ignore-callees '('", "--ignore-callees (: ");
	EXPECT_REFUSED("--switch-on absent", "no such event");
	EXPECT_REFUSED("-t .", "--field-separator");
	EXPECT_REFUSED("-w 3,x", "--column-widths 3,x");
	EXPECT_REFUSED("--time-quantum 0", "--time-quantum 0");
	EXPECT_REFUSED("--time-quantum 5h", "--time-quantum 5h");
}

TEST_HARNESS_MAIN
