// SPDX-License-Identifier: GPL-2.0
/* The fields and options of "script", on synthetic recordings. The text is perf 7.2's. */
#include "tests/unit.h"

static const char *script(const char *arguments, const char *statements)
{
	return perfproof("script %s -i %s 2>&1", arguments, recording("made", "be64", statements))
		.out;
}

#define THREE_EVENTS                                                        \
	"event name=on size=128 sample_type=0xc7 sample_id_all=1 ids=1\n"   \
	"event name=off size=128 sample_type=0xc7 sample_id_all=1 ids=2\n"  \
	"event name=work size=128 sample_type=0xc7 sample_id_all=1 ids=3\n" \
	"feature EVENT_DESC\n"                                              \
	"record COMM pid=7 tid=7 comm=a-rather-long-name\n"                 \
	"record SAMPLE id=3 ip=1 tid=7 cpu=2 time=5000001000\n"             \
	"record SAMPLE id=1 ip=2 tid=7 cpu=1 time=5000003000\n"             \
	"record SAMPLE id=3 ip=3 tid=7 cpu=2 time=5000005000\n"             \
	"record SAMPLE id=2 ip=4 tid=7 cpu=2 time=5000007000\n"             \
	"record SAMPLE id=3 ip=5 tid=7 cpu=2 time=5000017000\n"

TEST(times_count_from_what_is_printed)
{
	EXPECT_STREQ("0.000000: 0.000002: 0.000004: 0.000006: 0.000016:",
		     squeezed(script("-F time --reltime", THREE_EVENTS)));
	EXPECT_STREQ("0.000000: 0.000004: 0.000002: 0.000010:",
		     squeezed(script("-F time --deltatime -C 2", THREE_EVENTS)));
	EXPECT_HAS(script("-F time --reltime --show-task-events", THREE_EVENTS), " 0.000016:");
	EXPECT_HAS(script("--reltime --deltatime", THREE_EVENTS), "not both");
}

TEST(events_switch_the_printing)
{
	EXPECT_STREQ("3", squeezed(script("-F ip --switch-on on --switch-off off", THREE_EVENTS)));
	EXPECT_STREQ("2 3 4",
		     squeezed(script("-F ip --switch-on on --switch-off off --show-on-off-events",
				     THREE_EVENTS)));
	EXPECT_STREQ("1 2 3", squeezed(script("-F ip --switch-off off", THREE_EVENTS)));
	EXPECT_HAS(script("--switch-on absent", THREE_EVENTS), "no such event");
}

TEST(narrow_columns)
{
	EXPECT_TRUE(starts_with(script("-L -F comm,cpu", THREE_EVENTS), "a-rather   2 \n"));
}

TEST(a_guest_is_known_by_its_id)
{
	EXPECT_STREQ("1 VM: 900 VCPU:003 2",
		     squeezed(script("-F machine_pid,vcpu,ip",
				     "event name=e size=128 sample_type=0x41 ids=1,2\n"
				     "record ID_INDEX id=1,2 machine_pid=0,900 vcpu=0,3\n"
				     "record SAMPLE id=1 ip=1\n"
				     "record SAMPLE id=2 ip=2\n")));
}

TEST(the_output_of_a_bpf_program)
{
	EXPECT_STREQ("\n"
		     "      BPF output: 0000: 48 65 6c 6c 6f 2c 20 79  Hello, y\n"
		     "                  0008: 6f 75 00 00              ou..    \n"
		     "      BPF string: \"Hello, you\"\n\n"
		     "\n"
		     "      BPF output: 0000: 1b 00 00 00              ....    \n\n",
		     script("-F bpf-output",
			    "event name=e type=1 config=10 size=128 sample_type=0x400\n"
			    "record SAMPLE raw=48656c6c6f2c20796f750000\n"
			    "record SAMPLE raw=1b000000\n"));
}

#define DEFERRED                                                            \
	"event name=e size=128 sample_type=0x23 sample_id_all=1\n"          \
	"record MMAP misc=2 pid=7 start=0x1000 length=0x1000 path=//anon\n" \
	"record SAMPLE misc=1 pid=7 tid=7 callchain=-128,9,-640,0x55\n"     \
	"record CALLCHAIN_DEFERRED misc=2 cookie=0x55 callchain=0x1004,0x1014,0x1024 id.pid=7 id.tid=7\n"

TEST(stacks_apart_and_cut_short)
{
	put_text("root/tmp/perf-7.map", "1000 10 leaf\n1010 10 loop\n1020 10 main\n");
	EXPECT_STREQ(
		"9 [unknown] 55 (cookie) DEFERRED CALLCHAIN [cookie: 55] 1004 leaf 1014 loop 1024 main",
		squeezed(script("-F ip,sym --symfs root --no-merge-callchains", DEFERRED)));
	EXPECT_STREQ("9 [unknown] 1004 leaf 1014 loop",
		     squeezed(script("-F ip,sym --symfs root --stop-bt other,loop", DEFERRED)));
}

/* fixtures/workloads/traced.c: begin() calls work(), and recurse() calls descend(w, 11). */
static const char *traced(const char *arguments)
{
	const char *folder = fixture("arm64.etm");

	return perfproof(
		       "script %s -F -comm,-tid,-cpu,-time,-dso --tid 70000 -i %s/plain/perf.data "
		       "--symfs %s/symfs | sed 's/ *$//'",
		       arguments, folder, folder)
		.out;
}

TEST(calls_are_indented_by_their_depth)
{
	const char *calls = traced("--call-trace");
	const char *graph = traced("--call-trace --graph-function recurse");

	EXPECT_TRUE(starts_with(calls, "    begin\n"));
	EXPECT_HAS(calls, "\n        work\n            sort\n                next_random\n");
	EXPECT_EQ(1, occurrences(calls, " work\n"));
	EXPECT_EQ(2 * occurrences(calls, " next_random\n"),
		  occurrences(traced("--call-ret-trace"), " next_random\n"));
	/* work() takes signals, whose handler returns without having been called. */
	EXPECT_LACKS(calls, "\n        sort\n");
	EXPECT_LT(0, occurrences(graph, " recurse\n"));
	EXPECT_EQ(12 * occurrences(graph, " recurse\n"), occurrences(graph, " descend\n"));
	EXPECT_LACKS(graph, "sort");
}

TEST(every_instruction_of_a_trace)
{
	/* mov x0, sp */
	EXPECT_TRUE(starts_with(squeezed(traced("--insn-trace")),
				"400180 _start+0x0 insn: e0 03 00 91 400184 "));
}

/* The calls and returns of this program, and a sample at the "hlt" or at @ip. */
static const char *blocks(const char *arguments, const char *sample)
{
	put_text("p.s", ".globl _start\n.type _start, @function\n.type f, @function\n"
			"_start: call f\n nop\n hlt\n jmp _start\n nop\n.size _start, . - _start\n"
			"f: nop\n xor %eax, %eax\n ret\n.size f, . - f\n");
	shell("mkdir -p root && gcc -static -nostdlib -Wl,-Ttext=0x401000 -o root/p p.s");
	recording(
		"made", "le64",
		printed("feature ARCH arch=x86_64\n"
			"event name=e size=128 sample_type=0x803 branch_sample_type=8\n"
			"record MMAP misc=2 pid=7 start=0x401000 length=0x1000 file_offset=0x1000 path=/p\n"
			"record SAMPLE misc=2 pid=7 %s\n",
			sample));
	return squeezed(perfproof("script %s -i made --symfs root 2>&1", arguments).out);
}

#define CALL_AND_RETURN \
	" from=0x40100d,0x401000 to=0x401005,0x40100a predicted=0,1 mispred=1,0 cycles=6,2"

TEST(the_instructions_between_branches)
{
	NEED_PROGRAM("gcc");
	if (shell("[ $(uname -m) = x86_64 ]").status)
		SKIP(return, "the program is for x86-64");
	if (strstr(perfproof("version --build-options").out, "libcapstone: [ OFF"))
		SKIP(return, "this build has no Capstone");
	EXPECT_STREQ("_start: 0000000000401000 insn: e8 05 00 00 00 # PRED 2 cycles [2] "
		     "f: 000000000040100a insn: 90 000000000040100b insn: 31 c0 "
		     "000000000040100d insn: c3 # MISPRED 6 cycles [8] 0.50 IPC "
		     "_start+5: 0000000000401005 insn: 90 0000000000401006 insn: f4",
		     blocks("-F brstackinsn", "ip=0x401006" CALL_AND_RETURN));
	EXPECT_HAS(blocks("-F brstackdisasm,brstackinsnlen", "ip=0x401006" CALL_AND_RETURN),
		   "eax ilen: 2 ");
	EXPECT_TRUE(ends_with(blocks("-F brstackinsn", "ip=0x401009" CALL_AND_RETURN),
			      "insn: eb f7 ... not reaching sample ..."));
	EXPECT_HAS(blocks("-F brstackinsn",
			  "ip=0x401005 from=0x40100c,0x401000 to=0x401005,0x40100a"),
		   "31 c0 mismatch of LBR data and executable");
	EXPECT_TRUE(starts_with(
		blocks("-F brstackinsn --max-blocks 1",
		       "ip=0x401005 from=0x40100d,0x401000,0x401007 to=0x401005,0x40100a,0x401000"),
		"_start: 0000000000401000 "));
}

TEST(blocks_need_every_branch)
{
	EXPECT_HAS(script("-F brstackinsn",
			  "event name=e size=128 sample_type=0x800 branch_sample_type=0x10\n"),
		   "need a recording made with -b");
}

TEST_HARNESS_MAIN
