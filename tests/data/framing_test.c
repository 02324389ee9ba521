// SPDX-License-Identifier: GPL-2.0
/* A size in a record's header that is wrong loses no other record, and is always told. */
#include "data/reader.h"
#include "tests/unit.h"

enum { GROUPS = 60, MOST_RECORDS = 4 * GROUPS, SIZE_FIELD = 6 };

struct walk {
	struct raw_record at[MOST_RECORDS + 8];
	size_t count;
	bool damaged;
};

static void walk_through(const char *path, struct walk *walk)
{
	struct pp_error error;
	struct reader *reader = reader_open(path, IN_FILE_ORDER, &error);
	struct arena arena = { 0 };
	struct record record;
	struct raw_record raw;

	walk->count = 0;
	while (reader_next(reader, &record, &raw, &arena, &error) > 0) {
		if (walk->count < ARRAY_SIZE(walk->at))
			walk->at[walk->count++] = raw;
		chunk_release(raw.chunk);
	}
	walk->damaged = reader_check_damage(reader, &error) < 0;
	arena_free(&arena);
	reader_close(reader);
}

/* Groups of four records that take 256 bytes, so that many a flipped bit lands on a header. */
static const char *groups_of_records(const char *form)
{
	const char *statements = "event name=e size=128 sample_type=0x27 sample_id_all=1\n";

	for (int i = 1; i <= GROUPS; i++)
		statements = printed(
			"%srecord SAMPLE misc=2 ip=%d time=%d callchain=-512,1,2,3,4,5,6,7,8,9,10\n"
			"record COMM pid=7 tid=7 comm=name id.time=%d\n"
			"record MMAP misc=2 pid=7 length=9 path=/a/name/of/some/length id.time=%d\n"
			"record FINISHED_ROUND\n",
			statements, i, i, i, i);
	return recording("whole", form, statements);
}

TEST(each_bit_of_a_size_flipped)
{
	static struct walk whole, flipped;

	for (int big_endian = 0; big_endian < 2; big_endian++) {
		const char *path = groups_of_records(big_endian ? "be64" : "le64");
		struct bytes file = contents(path);

		walk_through(path, &whole);
		ASSERT_EQ(MOST_RECORDS, whole.count);
		ASSERT_FALSE(whole.damaged);
		ASSERT_EQ(256, whole.at[4].offset - whole.at[0].offset);
		for (size_t i = 0; i < 4UL * 16; i++) {
			const struct raw_record *victim = &whole.at[40 + i / 16];
			size_t bit = i % 16;
			u8 *byte = (u8 *)file.data + victim->offset + SIZE_FIELD +
				   (bit / 8 != (size_t)big_endian);
			bool grows = !(victim->size & BIT(bit));

			*byte ^= BIT(bit % 8);
			walk_through(put_bytes("flipped", file), &flipped);
			*byte ^= BIT(bit % 8);
			ASSERT_TRUE(flipped.damaged)
			TH_LOG("type %u, bit %zu", victim->type, bit);
			ASSERT_LE(MOST_RECORDS - !grows, flipped.count)
			TH_LOG("type %u, bit %zu", victim->type, bit);
		}
	}
}

TEST(the_message_gives_both_sizes)
{
	struct bytes file = contents(groups_of_records("le64"));
	static struct walk whole;
	struct ran ran;

	walk_through(scratch("whole"), &whole);
	((u8 *)file.data)[whole.at[0].offset + SIZE_FIELD + 1] ^= 0x10;
	ran = perfproof("script -G -F ip -i %s", put_bytes("flipped", file));
	EXPECT_STATUS(ran, 3);
	EXPECT_EQ(GROUPS, occurrences(ran.out, "\n"));
	EXPECT_HAS(ran.err,
		   "the SAMPLE record at byte 248 gives its size as 4224, but ends after 128");
}

/* A newer kernel may add a field to the end of a sample. */
TEST(bytes_that_are_not_records_are_no_damage)
{
	struct bytes file = contents(recording("new", "le64",
					       "event name=e size=128 sample_type=9\n"
					       "record SAMPLE ip=1 addr=5\n"
					       "record SAMPLE ip=2 addr=6\n"));
	enum { SAMPLE_TYPE_AT = FILE_HEADER_SIZE + 24 };
	struct ran ran;

	((u8 *)file.data)[SAMPLE_TYPE_AT] = SAMPLE_IP;
	ran = perfproof("script -F ip -i %s", put_bytes("new", file));
	EXPECT_STATUS(ran, 0);
	EXPECT_STREQ("1 2", squeezed(ran.out));
}

/* The two descriptions of a sample's layout must agree, for seeded choices of fields. */
TEST(a_sample_measures_what_is_written)
{
	static u64 words[64];
	static struct counter counters[3];
	static struct branch branches[2];
	struct simd simd = { .vectors = 2,
			     .vector_qwords = 3,
			     .predicates = 1,
			     .predicate_qwords = 4,
			     .data = { .at = words, .count = 10 } };
	struct text out = { 0 };

	for (u64 seed = 1; seed <= 2000; seed++) {
		u64 random = hash_mix(hash_mix(1, seed), seed), more = hash_mix(random, 1);
		struct byte_format format = { .big_endian = seed % 2, .word_size = 8 };
		struct attr attr = { .sample_type = random % (2UL * SAMPLE_WEIGHT_STRUCT),
				     .read_format = more % (2UL * READ_LOST),
				     .branch_sample_type = more >> 8,
				     .sample_regs_user = 0x15,
				     .sample_regs_intr = 0x3 };
		struct sample sample = {
			.read = { .at = counters, .count = attr.read_format & READ_GROUP ? 3 : 1 },
			.callchain = { .at = words, .count = seed % 7 },
			.raw = { .data = (u8 *)words, .size = 12 },
			.branches = { .at = branches, .count = seed % 3 },
			.user_regs = { .abi = seed % 3, .values = { .at = words, .count = 3 } },
			.intr_regs = { .abi = seed % 8,
				       .values = { .at = words, .count = 2 },
				       .simd = &simd },
			.stack = { .data = (u8 *)words, .size = seed % 5 * 8 },
			.aux = { .data = (u8 *)words, .size = 16 },
		};
		struct codec c = codec_writing(&out, format);
		struct sample_id id = { 0 };
		size_t written;

		out.size = 0;
		sample_codec(&c, &attr, &id, &sample);
		written = out.size;
		text_fill(&out, 0, 64);
		ASSERT_EQ(NULL, c.bad_field);
		ASSERT_EQ(written, sample_size(&attr, cursor_over(text_bytes(&out), format)));
	}
	text_free(&out);
}

TEST_HARNESS_MAIN
