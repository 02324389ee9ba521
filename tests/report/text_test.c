// SPDX-License-Identifier: GPL-2.0
/* The drawing of call graphs and the marks of records, against the installed perf's. */
#include "tests/unit.h"

/*
 * perf does not clear the symbol for a fractal graph's "[...]", and so calls it inlined at random.
 * With these, malloc() gives zeros.
 */
static const char perf[] =
	"GLIBC_TUNABLES=glibc.malloc.tcache_count=0:glibc.malloc.perturb=255 perf";

/* Without the comments, blank lines and trailing blanks, in which versions of perf differ. */
static const char *text_of(const char *program, const char *arguments)
{
	return shell("%s %s -f -i recording | sed -e '/^#/d' -e 's/ *$//' -e '/^$/d'", program,
		     arguments)
		.out;
}

/* Six functions of a synthetic program, which call each other along chains of unlike weights. */
static void record_chains(void)
{
	static const struct {
		int period;
		const char *callers;
	} chains[] = {
		{ 400, "0x1010,0x1020,0x1050" }, { 250, "0x1010,0x1030,0x1050" },
		{ 170, "0x1020,0x1050" },	 { 110, "0x1010,0x1020,0x1040" },
		{ 67, "0x1030,0x1040,0x1050" },	 { 3, "0x1040,0x1050" },
	};
	const char *records =
		"event name=e type=1 size=128 sample_type=0x123\nrecord COMM pid=7 tid=7 comm=app\nrecord MMAP misc=1 pid=-1 start=0x1000 length=0x1000 file_offset=0x1000 path=[kernel.kallsyms]_text\n";

	put_text("kallsyms",
		 "1000 T _text\n1010 T b\n1020 T c\n1030 T d\n1040 T e\n1050 T f\n1060 T end\n");
	for (size_t i = 0; i < ARRAY_SIZE(chains); i++)
		records = printed(
			"%srecord SAMPLE misc=1 pid=7 tid=7 ip=0x1004 period=%d callchain=-128,0x1004,%s\n",
			records, chains[i].period, chains[i].callers);
	recording("recording", "le64", records);
}

TEST(call_graphs_in_each_style_order_and_threshold)
{
	static const char *const styles[] = { "graph", "fractal", "flat", "folded" };
	static const char *const shapes[] = { "0,callee", "0,caller", "8,callee", "20,callee",
					      "20,caller" };

	NEED_PROGRAM("perf");
	record_chains();
	for (size_t i = 0; i < ARRAY_SIZE(styles) * ARRAY_SIZE(shapes); i++) {
		const char *arguments =
			printed("report --stdio --no-children -s sym --kallsyms kallsyms -g %s,%s",
				styles[i / ARRAY_SIZE(shapes)], shapes[i % ARRAY_SIZE(shapes)]);
		const char *expected = text_of(perf, arguments);

		EXPECT_HAS(expected, "_text");
		EXPECT_STREQ(expected, text_of(perfproof_command(), arguments))
		TH_LOG("%s", arguments);
	}
}

/* One bit of misc means data, exec or switching out, by the type of its record. */
TEST(the_misc_column_of_each_record)
{
	static const char *const types[] = { "COMM comm=a", "MMAP path=/a length=9",
					     "MMAP2 path=/a length=9", "SWITCH",
					     "SWITCH_CPU_WIDE" };
	static const int bits[] = { 0x2, 0x2001, 0x6002 };
	const char *records = "event name=e type=1 size=128 sample_type=0x7 sample_id_all=1\n";
	const char *arguments =
		"script -F misc --show-task-events --show-mmap-events --show-switch-events";
	const char *expected;

	NEED_PROGRAM("perf");
	for (size_t i = 0; i < ARRAY_SIZE(types) * ARRAY_SIZE(bits); i++)
		records = printed("%srecord %s misc=%d id.time=%zu\n", records,
				  types[i / ARRAY_SIZE(bits)], bits[i % ARRAY_SIZE(bits)], i + 1);
	recording("recording", "le64", records);
	expected = text_of(perf, arguments);
	EXPECT_EQ(ARRAY_SIZE(types) * ARRAY_SIZE(bits), occurrences(expected, "PERF_RECORD_"));
	EXPECT_STREQ(expected, text_of(perfproof_command(), arguments));
}

TEST_HARNESS_MAIN
