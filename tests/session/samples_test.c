// SPDX-License-Identifier: GPL-2.0
/* What a sample gains on its way from the reader: its periods, its chain, its true thread. */
#include "data/writer.h"
#include "session/backlog.h"
#include "tests/unit.h"

static struct ran script(const char *arguments, const char *statements)
{
	return perfproof("script %s -i %s", arguments, recording("made", "be64", statements));
}

#define COUNTING "event name=e size=128 sample_type=0x12 read_format=4 ids=1 "

TEST(an_inherited_counter_is_one_for_each_thread)
{
	const char *samples = "record SAMPLE tid=7 value=100 value_id=1\n"
			      "record SAMPLE tid=8 value=130 value_id=1\n"
			      "record SAMPLE tid=7 value=250 value_id=1\n";

	EXPECT_STREQ("100 130 150",
		     squeezed(script("-F period", printed(COUNTING "inherit=1\n%s", samples)).out));
	EXPECT_STREQ("100 30 120",
		     squeezed(script("-F period", printed(COUNTING "\n%s", samples)).out));
}

TEST(a_new_thread_counts_from_zero_under_an_old_tid)
{
	EXPECT_STREQ("100 300", squeezed(script("-F period", COUNTING
						"inherit=1\n"
						"record SAMPLE tid=7 value=100 value_id=1\n"
						"record FORK pid=5 ppid=5 tid=7 ptid=5\n"
						"record SAMPLE tid=7 value=300 value_id=1\n")
						 .out));
}

TEST(a_counter_that_goes_back_gives_no_period_and_is_told)
{
	struct ran ran = script("-F period", COUNTING "\n"
						      "record SAMPLE value=100 value_id=1\n"
						      "record SAMPLE value=10 value_id=1\n"
						      "record SAMPLE value=35 value_id=1\n");

	EXPECT_STREQ("100 25", squeezed(ran.out));
	EXPECT_HAS(ran.err, "counter values that went back, passed over: 1");
}

#define DEFERRING "event name=e size=128 sample_type=0x27 sample_id_all=1\n"

TEST(a_chain_that_comes_after_an_exec_is_of_the_new_program)
{
	EXPECT_STREQ(
		"old 9 ([unknown]) 1010 (/new)",
		squeezed(
			script("-F comm,ip,dso", DEFERRING
			       "record COMM pid=7 tid=7 comm=old id.time=1\n"
			       "record MMAP misc=2 pid=7 start=0x1000 length=99 path=/old id.time=2\n"
			       "record MMAP misc=1 pid=-1 start=0x9000 length=9 path=[kernel.kallsyms]_text\n"
			       "record SAMPLE misc=1 pid=7 tid=7 time=3 callchain=-128,9,-640,55\n"
			       "record COMM misc=0x2000 pid=7 tid=7 comm=new id.time=4\n"
			       "record MMAP misc=2 pid=7 start=0x1000 length=99 path=/new id.time=5\n"
			       "record CALLCHAIN_DEFERRED cookie=55 callchain=0x1010 id.pid=7 id.tid=7 id.time=6\n")
				.out));
}

TEST(a_chain_is_for_the_samples_of_its_thread_and_cookie)
{
	struct ran ran =
		script("-F tid,ip", DEFERRING
		       "record SAMPLE misc=1 tid=7 time=1 callchain=-128,1,-640,54\n"
		       "record SAMPLE misc=1 tid=7 time=2 callchain=-128,2,-640,55\n"
		       "record SAMPLE misc=1 tid=8 time=3 callchain=-128,3,-640,55\n"
		       "record SAMPLE misc=1 tid=7 time=4 callchain=-128,4,-640,55\n"
		       "record EXIT pid=7 tid=7 id.time=5\n"
		       "record CALLCHAIN_DEFERRED cookie=55 callchain=0xa id.tid=7 id.time=6\n");

	EXPECT_STREQ("7 1 7 2 a 8 3 7 4 a", squeezed(ran.out));
	EXPECT_HAS(ran.err, "call chain never came: 2");
}

TEST(each_counter_of_a_sample_gets_the_chain)
{
	EXPECT_STREQ(
		"5 a: 1 c 6 b: 1 c",
		squeezed(
			script("-F period,event,ip",
			       "event name=a size=128 sample_type=0x73 read_format=12 ids=1 sample_id_all=1\n"
			       "event name=b size=128 sample_type=0x73 read_format=12 ids=2 sample_id_all=1\n"
			       "feature EVENT_DESC\n"
			       "record SAMPLE tid=7 id=1 value=5,6 value_id=1,2 callchain=-128,1,-640,55\n"
			       "record CALLCHAIN_DEFERRED cookie=55 callchain=0xc id.tid=7 id.id=1\n")
				.out));
}

/* Thread 7 is sampled at 1, and its chain, which is 0xc, comes after @others samples of thread 8.
 */
static void write_long_wait(u64 others)
{
	u64 waiting[] = { CONTEXT_KERNEL, 1, CONTEXT_USER_DEFERRED, 55 }, user = 0xc;
	struct writer_options options = { .container = CONTAINER_PIPE,
					  .format = { .word_size = 8 } };
	struct event event = { .attr = { .size = 128,
					 .sample_type = SAMPLE_IP | SAMPLE_TID | SAMPLE_CALLCHAIN,
					 .flags = ATTR_SAMPLE_ID_ALL } };
	struct header *header = calloc(1, sizeof(*header));
	const struct event *listed = events_add(&header->events, &event);
	struct pp_error error;
	struct writer *writer = writer_open(scratch("long"), &options, header, &error);
	struct record record;

	record_init(&record, RECORD_SAMPLE, MODE_KERNEL, listed);
	record.id.tid = 7;
	record.sample.callchain = (struct numbers){ .at = waiting, .count = ARRAY_SIZE(waiting) };
	writer_add(writer, &record, &error);
	record.id.tid = 8;
	record.sample.callchain.count = 0;
	while (others--)
		writer_add(writer, &record, &error);
	record_init(&record, RECORD_CALLCHAIN_DEFERRED, MODE_USER, listed);
	record.id.tid = 7;
	record.deferred.cookie = 55;
	record.deferred.callchain = (struct numbers){ .at = &user, .count = 1 };
	writer_add(writer, &record, &error);
	writer_finish(writer, &error);
	header_free(header);
	free(header);
}

/* Under a sanitiser, occurrences() measures the rest of the text at every match. */
static size_t eights(const char *text)
{
	size_t count = 0;

	for (; *text; text++)
		count += *text == '8';
	return count;
}

TEST(a_chain_that_is_far_off_leaves_the_order_as_it_is)
{
	struct ran ran;

	write_long_wait(50000);
	ran = shell("cat long | %s script -F tid,ip -i -", perfproof_command());
	EXPECT_TRUE(starts_with(squeezed(ran.out), "7 1 c 8 8 "));
	EXPECT_EQ(50000, eights(ran.out));
	EXPECT_STREQ("", ran.err);
}

TEST(beyond_the_limit_a_sample_is_given_with_its_chain_and_that_is_told)
{
	struct ran ran;

	write_long_wait(MOST_BACKLOG_ITEMS + 10);
	ran = shell("cat long | %s script -F tid,ip -i -", perfproof_command());
	EXPECT_TRUE(ends_with(squeezed(ran.out), "8 8 7 1 c"));
	EXPECT_EQ(MOST_BACKLOG_ITEMS + 10, eights(ran.out));
	EXPECT_HAS(ran.err, "too far off: 1");
}

#define OFF_CPU                                                                \
	"event name=offcpu-time type=1 config=10 size=128 sample_type=0x503\n" \
	"feature EVENT_DESC\n"                                                 \
	"record COMM pid=99 tid=100 comm=sleeper\n"                            \
	"record MMAP misc=2 pid=99 start=0x1000 length=99 path=/prog\n"

/* Big-endian: pid 99, tid 100, 600 ns, a chain of three words, a cgroup, and padding. */
#define OFF_CPU_RAW        \
	"0000006300000064" \
	"0000000000000258" \
	"0000000000000003" \
	"fffffffffffffe00" \
	"0000000000001010" \
	"0000000000001050" \
	"0000000000000000" \
	"00000000"

TEST(an_off_cpu_sample_is_of_the_thread_that_slept)
{
	const char *fields = "-F comm,pid,tid,period,ip,dso";
	const char *expected = "sleeper 99/100 600 1010 (/prog) 1050 (/prog)";
	const char *statements = OFF_CPU "record SAMPLE misc=1 pid=200 tid=200 raw=" OFF_CPU_RAW
					 "\n";

	EXPECT_STREQ(expected, squeezed(script(fields, statements).out));
	EXPECT_STREQ("1010 (/prog)", squeezed(script("-G -F ip,dso", statements).out));
	EXPECT_STATUS(perfproof("convert --endian little -i made -o little"), 0);
	EXPECT_STREQ(expected, squeezed(perfproof("script %s -i little", fields).out));
}

TEST(an_off_cpu_sample_without_its_values_is_left_out_and_told)
{
	struct ran ran = script("-F tid", OFF_CPU "record SAMPLE tid=200 raw=00000063\n");

	EXPECT_STREQ("", ran.out);
	EXPECT_HAS(ran.err, "off-CPU samples with too little data, passed over: 1");
}

TEST(a_loss_in_recording_is_told_once)
{
	struct ran ran = script("-F ip", "event name=e size=128 sample_type=1\n"
					 "record LOST lost=3\n"
					 "record LOST lost=4\n"
					 "record LOST_SAMPLES lost=7\n");

	EXPECT_HAS(ran.err, "lost in recording: 7\n");
	EXPECT_EQ(1, occurrences(ran.err, "\n"));
}

TEST(counts_are_printed_by_event_thread_and_cpu)
{
	const char *statements = "event type=1 config=1 size=128 ids=1\n"
				 "event type=1 config=2 size=128 ids=2\n"
				 "record THREAD_MAP pid=70,80\n"
				 "record STAT id=2 cpu=0 thread=0 value=4 enabled=9 running=8\n"
				 "record STAT id=1 cpu=0 thread=1 value=3\n"
				 "record STAT id=1 cpu=1 thread=0 value=2\n"
				 "record STAT_ROUND time=500\n"
				 "record STAT id=1 cpu=-1 thread=5 value=6\n";

	EXPECT_STREQ(
		"CPU THREAD VAL ENA RUN TIME EVENT 1 70 2 0 0 500 task-clock "
		"0 80 3 0 0 500 task-clock 0 70 4 9 8 500 page-faults -1 -1 6 0 0 0 task-clock",
		squeezed(script("", statements).out));
	EXPECT_HAS(perfproof("export --to json -i made").err, "which only script prints: 4");
}

TEST(each_round_shows_what_was_counted_in_it)
{
	EXPECT_HAS(squeezed(script("", "event type=1 config=1 size=128 ids=1\n"
				       "record STAT id=1 value=10 enabled=20 running=30\n"
				       "record STAT_ROUND time=1\n"
				       "record STAT id=1 value=11 enabled=22 running=33\n"
				       "record STAT_ROUND time=2\n")
				    .out),
		   "0 -1 10 20 30 1 task-clock 0 -1 1 2 3 2 task-clock");
}

TEST_HARNESS_MAIN
