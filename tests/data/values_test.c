// SPDX-License-Identifier: GPL-2.0
/* Values whose place or meaning is easy to get wrong, in synthetic recordings of both orders. */
#include "data/reader.h"
#include "tests/unit.h"

static const char *const forms[] = { "le64", "be64" };

static const char *script(const char *form, const char *arguments, const char *statements)
{
	return squeezed(
		perfproof("script %s -i %s 2>&1", arguments, recording("made", form, statements))
			.out);
}

/* The number of the empty feature that ends a pipe's header. */
static u64 end_mark(const char *features)
{
	const char *path =
		recording("pipe", "le64",
			  printed("write container=pipe\nevent name=e size=128\n%s", features));
	struct pp_error error;
	struct reader *reader = reader_open(path, IN_FILE_ORDER, &error);
	struct arena arena = { 0 };
	struct raw_record raw;
	struct record record;
	u64 mark = 0;

	while (reader && reader_next(reader, &record, &raw, &arena, &error) > 0) {
		if (record.type == RECORD_FEATURE && !record.feature.data.size)
			mark = record.feature.id;
		chunk_release(raw.chunk);
	}
	arena_free(&arena);
	reader_close(reader);
	return mark;
}

TEST(a_pipes_end_mark_is_above_its_features)
{
	EXPECT_EQ(32, end_mark("feature HOSTNAME hostname=a\n"));
	EXPECT_EQ(35, end_mark("feature CLN_SIZE cache_line=64\n"));
	EXPECT_EQ(64, end_mark("feature 63 data=0102\n"));
}

TEST(a_branch_that_was_not_taken_says_so)
{
	for (size_t i = 0; i < ARRAY_SIZE(forms); i++)
		EXPECT_STREQ("0x1/0x5/P/-/-/0//- 0x2/0x6/PN/-/-/0//- 0x3/0x7/MN/-/-/0//- "
			     "0x4/0x8/N/-/-/0//-",
			     script(forms[i], "-F brstack",
				    "event name=e size=128 sample_type=0x800 branch_sample_type=8\n"
				    "record SAMPLE from=1,2,3,4 to=5,6,7,8 predicted=1,1,0,0 "
				    "mispred=0,0,1,0 not_taken=0,1,1,1\n"));
}

TEST(not_taken_is_bit_33)
{
	struct branch branch = { .flags = 1 };

	branch_set_flag(&branch, BRANCH_NOT_TAKEN, 1);
	EXPECT_EQ(BIT(33) | 1, branch.flags);
}

TEST(xmm_registers_take_two_bits_each)
{
	EXPECT_STREQ("ABI:2 AX:0x1 XMM0:0x2 XMM0:0x3 XMM15:0x4 XMM15:0x5",
		     script("le64", "-F iregs",
			    "feature ARCH arch=x86_64\n"
			    "event name=e size=128 sample_type=0x40000 "
			    "sample_regs_intr=0xc000000300000001\n"
			    "record SAMPLE intr_abi=2 intr_regs=1,2,3,4,5\n"));
}

TEST(the_simd_fields_of_an_attr_begin_at_byte_144)
{
	u8 bytes[ATTR_KNOWN_SIZE] = { [144] = 1, [146] = 2, [148] = 3, [152] = 4, [160] = 5 };
	struct codec c = codec_reading((struct bytes){ bytes, sizeof(bytes) },
				       (struct byte_format){ .word_size = 8 }, NULL);
	struct attr attr = { 0 };

	attr_codec(&c, &attr, sizeof(bytes));
	EXPECT_EQ(1, attr.simd_enabled);
	EXPECT_EQ(2, attr.simd_pred_qwords);
	EXPECT_EQ(3, attr.simd_vec_qwords);
	EXPECT_EQ(4, attr.simd_pred_intr);
	EXPECT_EQ(5, attr.simd_vec_intr);
}

TEST(what_a_filter_dropped_is_not_lost)
{
	recording("made", "be64",
		  "event name=e size=128 sample_type=1\n"
		  "record SAMPLE ip=1\n"
		  "record LOST_SAMPLES lost=3\n"
		  "record LOST_SAMPLES misc=0x8000 lost=900\n");
	EXPECT_HAS(perfproof("report -i made").out, "Total Lost Samples: 3\n");
	EXPECT_HAS(perfproof("doctor --json -i made").out, "\"kind\":\"lost\",\"count\":3,");
	EXPECT_HAS(squeezed(perfproof("report --stats -i made").out),
		   "LOST_SAMPLES events: 3 LOST_SAMPLES (BPF) events: 900");
}

/* The call at 0x10 went to 0x20, and from there the thread has jumped to 0x30. */
TEST(a_stack_of_branches_begins_where_the_thread_is)
{
	static const struct {
		const char *sample, *stack;
	} cases[] = {
		{ "misc=2 ip=0x30 callchain=-512,0x30", "30 10" },
		{ "misc=1 ip=0x9000 callchain=-128,0x9000,-512,0x30", "9000 30 10" },
		{ "misc=1 ip=0x9000 callchain=-128,0x9000,-512", "9000 20 10" },
	};

	for (size_t i = 0; i < ARRAY_SIZE(cases); i++)
		EXPECT_STREQ(cases[i].stack,
			     script("le64", "-F ip",
				    printed("event name=e size=128 sample_type=0x821 "
					    "branch_sample_type=0x801\n"
					    "record SAMPLE %s from=0x10 to=0x20\n",
					    cases[i].sample)));
}

TEST_HARNESS_MAIN
