// SPDX-License-Identifier: GPL-2.0
/* "export" and "doctor", on recordings whose every sample is written here. */
#include <perfproof/perfproof.h>

#include "tests/unit.h"

static const char *hostile(void)
{
	shell("mkdir -p root/tmp");
	put_text("root/tmp/perf-7.map",
		 "1000 10 main\n1010 10 a;b(int)\n1020 10 </text>&\"\\\xff]]>\n1030 10 =cmd\n");
	put_text("kallsyms", "9000 T _text\n9100 T end\n");
	return printed(
		"-i %s --symfs root --kallsyms kallsyms",
		recording(
			"hostile", "le64",
			"event name=e type=1 size=128 sample_type=0x127\nfeature EVENT_DESC\nrecord COMM pid=7 tid=7 comm=\"my <app>\"\nrecord MMAP misc=2 pid=7 tid=7 start=0x1000 length=0x1000 path=//anon\nrecord MMAP misc=2 pid=7 tid=7 start=0x3000 length=0x1000 path=/lib/gone.so\nrecord SAMPLE misc=2 pid=7 tid=7 ip=0x1010 time=1 period=3 callchain=-512,0x1010,0x1000\nrecord SAMPLE misc=2 pid=7 tid=7 ip=0x1011 time=2 period=4 callchain=-512,0x1011,0x1001\nrecord SAMPLE misc=1 pid=7 tid=7 ip=0x9004 time=3 period=5 callchain=-128,0x9004,-512,0x1020,0x3000\nrecord SAMPLE misc=2 pid=7 tid=7 ip=0x1030 time=4 period=6 callchain=-512,0x1030,0x8000\nrecord SAMPLE misc=2 pid=7 tid=7 ip=0x1000 time=5 period=7 callchain=-512,0x1000\nrecord LOST lost=12\nrecord THROTTLE\n"));
}

TEST(folded)
{
	EXPECT_STREQ(
		"my_<app>;[gone.so];</text>&\\\xff]]>;_text 5\nmy_<app>;[unknown];=cmd 6\nmy_<app>;main 7\nmy_<app>;main;a:b 7\n",
		perfproof("export --to folded %s", hostile()).out);
}

TEST(only_a_list_of_parameters_is_cut_from_a_name)
{
	static const struct {
		const char *name, *folded;
	} names[] = {
		{ "f(int, void (*)(int))", "f" },
		{ "A::get() const", "A::get" },
		{ "A::operator()", "A::operator()" },
		{ "A::operator()(int)", "A::operator()" },
		{ "f()::{lambda(int)#2}::operator()", "f()::{lambda(int)#2}::operator()" },
		{ "(anonymous namespace)::g<void (int)>", "(anonymous namespace)::g<void (int)>" },
		{ "main.(*T).Run", "main.(*T).Run" },
		{ "<(A,B) as T>::fmt", "<(A,B) as T>::fmt" },
		{ "JS:*f /app/(shop)/page.js:1:2", "JS:*f /app/(shop)/page.js:1:2" },
		{ "StubRoutines (2)", "StubRoutines (2)" },
		{ "odd)", "odd)" },
	};

	recording("one", "le64",
		  "event name=e size=128 sample_type=3\n"
		  "record MMAP misc=2 pid=7 tid=7 start=0x1000 length=0x1000 path=//anon\n"
		  "record SAMPLE misc=2 pid=7 tid=7 ip=0x1000\n");
	for (size_t i = 0; i < ARRAY_SIZE(names); i++) {
		put_text("root/tmp/perf-7.map", printed("1000 10 %s\n", names[i].name));
		EXPECT_STREQ(printed(":7;%s 1\n", names[i].folded),
			     perfproof("export --to folded -i one --symfs root").out);
	}
}

TEST(every_format_heeds_the_choice_of_code)
{
	const char *input = hostile();

	EXPECT_STREQ("my_<app>;main 7\n", perfproof("export --to folded -S main %s", input).out);
	EXPECT_EQ(1, occurrences(perfproof("export --to json -S main %s", input).out, "\n"));
	EXPECT_HAS(perfproof("doctor --dsos /tmp/perf-7.map %s", input).out, "samples  4 in ");
}

TEST(folded_stacks_are_of_one_event)
{
	recording(
		"two", "le64",
		"event name=a:u type=1 size=128 sample_type=0x143 ids=1\nevent name=ab type=1 size=128 sample_type=0x143 ids=2\nfeature EVENT_DESC\nrecord SAMPLE tid=7 id=2 period=3\nrecord SAMPLE tid=7 id=1 period=4\n");
	EXPECT_STREQ(":7;[unknown] 3\n", perfproof("export --to folded -i two").out);
	EXPECT_HAS(perfproof("export --to folded -i two").err, "only ab is exported, and not 1 ");
	EXPECT_STREQ(":7;[unknown] 4\n", perfproof("export --to folded -i two --event a 2>&1").out);
	EXPECT_STATUS(perfproof("export --to folded -i two --event b"), 2);
}

TEST(a_header_does_not_spoil_json)
{
	EXPECT_EQ('{', *perfproof("export --to json --header %s", hostile()).out);
	EXPECT_EQ('{', *perfproof("doctor --json --header %s", hostile()).out);
}

TEST(json)
{
	const char *out = perfproof("export --to json %s", hostile()).out;

	EXPECT_EQ(5, occurrences(out, "\n"));
	EXPECT_HAS(
		out,
		"{\"event\":\"e\",\"comm\":\"my <app>\",\"pid\":7,\"tid\":7,\"cpu\":null,\"time\":3,\"period\":5,\"stack_end\":\"as recorded\",\"stack\":[{\"address\":\"0x9004\",\"function\":\"_text\",\"offset\":4,\"image\":\"[kernel.kallsyms]\",\"kernel\":true,\"inlined\":false},");
	EXPECT_HAS(out, "\"function\":\"</text>&\\\"\\\\?]]>\"");
	EXPECT_HAS(out, "\"function\":null,\"offset\":null,\"image\":\"/lib/gone.so\"");
}

TEST(csv)
{
	EXPECT_HAS(perfproof("export --to csv %s", hostile()).out,
		   "\n,7,7,4,\"my <app>\",\"e\",6,0x1030,\"'=cmd\",\"/tmp/perf-7.map\"\n");
}

TEST(flame_graph)
{
	const char *steps = fixture("s390x.steps");
	const char *titles;

	NEED_PROGRAM("xmllint");
	EXPECT_STATUS(perfproof("export --to svg -o f.svg %s", hostile()), 0);
	titles = shell("xmllint --xpath 'string(/)' f.svg").out;
	EXPECT_HAS(titles, "</text>&\\?]]> (user, 1 samples, 20.00%)");
	EXPECT_HAS(titles, "_text (kernel, 1 samples, 20.00%)");
	EXPECT_HAS(titles, "main (user, 3 samples, 56.00%)");
	EXPECT_HAS(perfproof("export --to svg -i %s/short-dump/perf.data --symfs %s/symfs", steps,
			     steps)
			   .out,
		   "[dump exhausted] (cut short, ");
}

TEST(call_graphs)
{
	const char *input = hostile();

	EXPECT_HAS(squeezed(perfproof("report -q --no-children -s sym -g folded,0,caller,count %s",
				      input)
				    .out),
		   "28.00% [.] a;b(int) 2 main;a;b(int)");
	EXPECT_HAS(squeezed(perfproof("report -q -s sym -g none %s", input).out),
		   "56.00% 28.00% [.] main");
	EXPECT_HAS(squeezed(perfproof("report -q --no-children -s sym -g flat %s", input).out),
		   "28.00% [.] a;b(int) 28.00% a;b(int) main");
	EXPECT_HAS(squeezed(perfproof("report -q -s pid,cpu -n --show-total-period -g fractal %s",
				      input)
				    .out),
		   "100.00% 100.00% 5 25 7:my <app>");
}

TEST(doctor_says_what_to_do)
{
	const char *input = hostile(), *out = perfproof("doctor %s", input).out;

	EXPECT_HAS(out, "samples  5 in ");
	EXPECT_HAS(out, "* 12 samples or other records were lost.\n  Record with a larger buffer");
	EXPECT_HAS(out, "throttled sampling 1 times");
	EXPECT_HAS(out,
		   "* /lib/gone.so is missing, which costs 1 samples (20%).\n  Run perf archive");
	EXPECT_HAS(perfproof("doctor --json %s", input).out,
		   "{\"kind\":\"missing-binary\",\"count\":1,");
	shell("head -c 600 hostile >cut");
	EXPECT_STATUS(perfproof("doctor -i cut"), 3);
}

/* stepped.c has a frame of 20,000 bytes. */
TEST(doctor_names_the_dump_that_is_enough)
{
	const char *steps = fixture("s390x.steps");
	const char *advice = strstr(
		perfproof("doctor -i %s/short-dump/perf.data --symfs %s/symfs", steps, steps).out,
		"--call-graph dwarf,");

	ASSERT_NE(NULL, advice);
	EXPECT_LT(20000, strtol(strchr(advice, ',') + 1, NULL, 10));
	EXPECT_GT(24000, strtol(strchr(advice, ',') + 1, NULL, 10));
}

TEST(doctor_has_each_cpu_of_a_trace)
{
	const char *etm = fixture("arm64.etm");
	const char *out =
		perfproof("doctor -i %s/overflow/perf.data --symfs %s/symfs", etm, etm).out;

	EXPECT_HAS(out, "trace    CoreSight of CPU 0: ");
	EXPECT_HAS(out, "the trace unit overflowed\n  Trace less, with a filter");
	EXPECT_HAS(perfproof("doctor -i %s/plain/perf.data", etm).out,
		   "no code at 0x400180 (/w/traced)");
	EXPECT_HAS(perfproof("doctor -i %s/plain/perf.data --symfs %s/symfs", etm, etm).out,
		   "Nothing is wrong.");
}

TEST(any_number_of_threads_prints_the_same)
{
	static const char *const commands[] = { "script", "report", "export --to folded",
						"export --to json" };
	const char *steps = fixture("x86_64.steps");

	for (size_t i = 0; i < ARRAY_SIZE(commands); i++) {
		const char *command = printed("%s -i %s/O0/perf.data --symfs %s/symfs", commands[i],
					      steps, steps);
		const char *one = perfproof("%s -j 1", command).out;

		EXPECT_HAS(one, "recursion");
		EXPECT_EQ(0, strcmp(one, perfproof("%s -j 5", command).out));
	}
	EXPECT_STREQ("", perfproof("script -i %s/gcc/perf.data --symfs %s/symfs | head -n 1", steps,
				   steps)
				 .err);
}

TEST(the_public_interface)
{
	struct pp_options options = { sizeof(options) };
	struct pp_recording *recording;
	const struct pp_sample *sample;
	struct pp_error error;
	u64 periods = 0;

	hostile();
	options.symfs = scratch("root");
	recording = pp_open(scratch("hostile"), &options, &error);
	sample = pp_next(recording, &error);
	EXPECT_STREQ("my <app>", sample->comm);
	EXPECT_EQ(2, sample->nr_frames);
	EXPECT_STREQ("main", pp_frame(recording, 1)->function);
	EXPECT_EQ(NULL, pp_frame(recording, 2));
	for (; sample; sample = pp_next(recording, &error))
		periods += sample->period;
	EXPECT_EQ(25, periods);
	EXPECT_EQ(PP_ERROR_NONE, error.kind);
	pp_close(recording);
	options.flags = 2;
	EXPECT_EQ(NULL, pp_open(scratch("hostile"), &options, &error));
	EXPECT_EQ(NULL, pp_open(scratch("absent"), NULL, &error));
	EXPECT_EQ(PP_ERROR_UNUSABLE, error.kind);
}

TEST_HARNESS_MAIN
