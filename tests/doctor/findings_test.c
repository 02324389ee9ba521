// SPDX-License-Identifier: GPL-2.0
/* What doctor says of synthetic recordings, and that it advises only where they show the cause. */
#include "tests/unit.h"

static const char *diagnosis(const char *options, const char *statements)
{
	return perfproof("doctor %s -i %s", options, recording("made", "le64", statements)).out;
}

TEST(counts_are_not_a_lack_of_samples)
{
	const char *said = diagnosis("", "event name=e size=128\nrecord STAT value=5\n");

	EXPECT_HAS(said, "counts   1, from perf stat");
	EXPECT_HAS(said, "Nothing is wrong.");
}

TEST(advice_on_the_rate_names_the_option_that_set_it)
{
	static const struct {
		const char *statements, *said;
	} cases[] = {
		{ "freq=1 sample_period=99\n",
		  "no samples.\n  Record for longer, or with a higher -F.\n" },
		{ "sample_period=99\n",
		  "no samples.\n  Record for longer, or with a smaller -c.\n" },
		{ "sample_period=1\n", "\n* There are no samples.\n" },
		{ "sample_period=9\nrecord LOST_SAMPLES misc=0x8000 lost=9\n",
		  "dropped all 9.\n  Record with a wider --filter, or none.\n" },
		{ "sample_period=9\nrecord THROTTLE\n",
		  "Record with a larger -c, or raise kernel.perf_event_max_sample_rate.\n" },
		{ "freq=1 sample_period=9\nrecord LOST lost=2\n",
		  "no samples.\n* 2 samples or other records were lost.\n"
		  "  Record with a larger buffer (-m), or a lower -F.\n" },
		/* The hardware lost these, and no buffer. */
		{ "sample_period=9\nrecord LOST_SAMPLES lost=2\n", "records were lost.\n" },
	};

	for (size_t i = 0; i < ARRAY_SIZE(cases); i++) {
		const char *said =
			diagnosis("", printed("event name=e size=128 %s", cases[i].statements));

		EXPECT_TRUE(ends_with(said, cases[i].said))
		TH_LOG("%s", said);
	}
}

TEST(only_a_process_without_maps_is_a_matter_of_how_it_was_started)
{
	const char *said = diagnosis("", "event name=e size=128 sample_type=3\n"
					 "record MMAP misc=2 pid=7 start=0x1000 length=9 path=/a\n"
					 "record SAMPLE misc=2 pid=8 ip=5\n"
					 "record SAMPLE misc=4 pid=7 ip=5\n"
					 "record SAMPLE misc=2 pid=7 ip=5\n");

	EXPECT_HAS(said, "no maps in the recording.\n  Start the program under perf");
	EXPECT_HAS(said, "hypervisor, whose maps are not known.\n* 1 samples are where nothing");
	EXPECT_TRUE(ends_with(said, "is known to be mapped.\n"));
}

TEST(names_for_the_kernel_and_for_jit_code)
{
	const char *statements =
		"feature ARCH arch=s390x\n"
		"event name=e size=128 sample_type=3\n"
		"record MMAP misc=2 pid=7 start=0x1000 length=0x1000 path=//anon\n"
		"record MMAP misc=1 pid=-1 start=0x9000 length=0x100 file_offset=0x9000 "
		"path=[kernel.kallsyms]_text\n"
		"record SAMPLE misc=2 pid=7 ip=0x1004\n"
		"record SAMPLE misc=1 pid=7 ip=0x9004\n";

	shell("mkdir root");
	EXPECT_HAS(diagnosis("--symfs root", statements), "Give --kallsyms a copy");
	EXPECT_HAS(diagnosis("--symfs root", statements), "perf-7.map is missing");
	put_text("root/tmp/perf-7.map", "1000 10 f\n");
	put_text("kallsyms", "9000 T _text\n9100 T end\n");
	EXPECT_HAS(diagnosis("--symfs root --kallsyms kallsyms", statements), "Nothing is wrong.");
}

TEST(a_file_that_cannot_be_read_is_not_called_missing)
{
	const char *said;

	put_text("root/a", "\177ELF, and no more");
	said = diagnosis("--symfs root", "event name=e size=128 sample_type=3\n"
					 "record MMAP misc=2 pid=7 start=0x1000 length=9 path=/a\n"
					 "record SAMPLE misc=2 pid=7 ip=0x1004\n");
	EXPECT_HAS(said, "* /a cannot be read, which costs 1 samples");
	EXPECT_EQ(1, occurrences(said, "* "));
}

TEST(a_jit_map_that_is_ambiguous_is_told)
{
	put_text("root/tmp/perf-7.map", "1000 10 first\n1000 10 second\n");
	EXPECT_HAS(diagnosis("--json --symfs root",
			     "event name=e size=128 sample_type=3\n"
			     "record MMAP misc=2 pid=7 start=0x1000 length=0x1000 path=//anon\n"
			     "record SAMPLE misc=2 pid=7 ip=0x1004\n"),
		   "\"kind\":\"unusable-file\"");
}

TEST(a_repaired_file_is_sound)
{
	recording(
		"made", "le64",
		"event name=e size=128 sample_type=2\nrecord SAMPLE tid=7\nrecord SAMPLE tid=8\n");
	shell("truncate -s -4 made");
	EXPECT_HAS(perfproof("doctor -i made").out, "perfproof convert -i FILE -o fixed.data");
	perfproof("convert -i made -o fixed.data");
	EXPECT_HAS(perfproof("doctor -i fixed.data").out, "Nothing is wrong.");
}

TEST_HARNESS_MAIN
