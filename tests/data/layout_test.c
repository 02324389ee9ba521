// SPDX-License-Identifier: GPL-2.0
/* The layouts, pinned by bytes written out here from the ABI, and by seeded round trips. */
#include "data/record.h"
#include "synth/output.h"
#include "tests/unit.h"

static const struct byte_format little = { false, 8 }, big = { true, 8 };

static const char *hex_of(const struct record *record, struct byte_format format)
{
	struct text bytes = { 0 }, hex = { 0 };

	record_encode(&bytes, format, record);
	text_hex_bytes(&hex, text_bytes(&bytes));
	return text_string(&hex);
}

TEST(comm_with_a_sample_id)
{
	struct event event = { { .sample_type = SAMPLE_TID | SAMPLE_TIME,
				 .flags = ATTR_SAMPLE_ID_ALL } };
	struct record r = {
		RECORD_COMM, MISC_COMM_EXEC, &event, { 3, 4, 5 }, .comm = { 1, 2, "ab" }
	};

	EXPECT_STREQ("0300000000202800"
		     "0100000002000000"
		     "6162000000000000"
		     "0300000004000000"
		     "0500000000000000",
		     hex_of(&r, little));
	EXPECT_STREQ("0000000320000028"
		     "0000000100000002"
		     "6162000000000000"
		     "0000000300000004"
		     "0000000000000005",
		     hex_of(&r, big));
}

TEST(an_auxtrace_error_has_a_time_from_format_1_on)
{
	struct record r = { RECORD_AUXTRACE_ERROR,
			    .auxtrace_error = { .ip = 6, .time = 7, .message = "m" } };

	EXPECT_STREQ("0000000000000006"
		     "6d00000000000000",
		     hex_of(&r, big) + 64);
	r.auxtrace_error.format = 1;
	EXPECT_STREQ("0000000000000006"
		     "0000000000000007"
		     "6d00000000000000",
		     hex_of(&r, big) + 64);
	r.auxtrace_error.format = 2;
	r.auxtrace_error.vcpu = 9;
	EXPECT_STREQ("0000000000000009", hex_of(&r, big) + 2UL * (48 + 64));
}

TEST(the_event_of_an_id)
{
	struct events events = { 0 };
	const struct event *first = events_add(&events,
					       &(struct event){ .ids = { &(u64){ 5 }, 1 } }),
			   *second;

	EXPECT_EQ(first, events_by_id(&events, 9));
	second = events_add(&events, &(struct event){ .ids = { &(u64){ 6 }, 1 } });
	EXPECT_EQ(second, events_by_id(&events, 6));
	EXPECT_EQ(first, events_by_id(&events, 0));
	EXPECT_EQ(NULL, events_by_id(&events, 9));
}

TEST(branch_flags_fill_from_the_other_end)
{
	struct event event = { { .sample_type = SAMPLE_BRANCH_STACK } };
	/* Mispredicted, in 3 cycles. */
	struct branch branch = { 1, 2, 1 | 3 << 4 };
	struct record r = { RECORD_SAMPLE, 0, &event, .sample.branches = { 0, &branch, 1 } };

	EXPECT_STREQ("3100000000000000", hex_of(&r, little) + 64);
	EXPECT_STREQ("8000300000000000", hex_of(&r, big) + 64);
}

static bool decode(struct record *r, struct bytes bytes, struct byte_format format,
		   struct arena *arena)
{
	struct codec c = codec_reading(bytes, format, arena);

	record_codec(&c, r);
	return !c.bad_field;
}

static const char *printed_fields(struct record *r)
{
	struct text text = { 0 };

	record_codec(&(struct codec){ CODEC_PRINT, .out = &text }, r);
	return text_string(&text);
}

/* Random bytes that read as a record must say the same after a trip through either order. */
TEST(random_records_survive_both_orders)
{
	u64 seed = 1, tried[NR_RECORD_TYPES] = { 0 };
	struct arena arena = { 0 };

	for (int round = 0; round < 40000; round++) {
		struct event event = { { .sample_type = synth_random(&seed, BIT(24)),
					 .read_format = synth_random(&seed, 32),
					 .flags = ATTR_SAMPLE_ID_ALL,
					 .sample_regs_user = 5 } };
		u32 type = (u32)synth_random(&seed, NR_RECORD_TYPES);
		struct byte_format format = round & 1 ? big : little;
		struct record first, second;
		struct text bytes = { 0 };
		u64 words[128];

		for (size_t i = 0; i < ARRAY_SIZE(words); i++)
			words[i] = synth_random(&seed, 4) ? synth_random(&seed, 2) * 8 :
							    synth_random(&seed, UINT64_MAX) >> 8;
		record_init(&first, type, 0, record_from_kernel(type) ? &event : NULL);
		second = first;
		if (!record_type_name(type) || type == RECORD_TRACING_DATA ||
		    !decode(&first, (struct bytes){ (u8 *)words, sizeof(words) },
			    (struct byte_format){ HOST_BIG_ENDIAN, 8 }, &arena))
			continue;
		ASSERT_EQ(NULL, record_encode(&bytes, format, &first));
		ASSERT_TRUE(decode(&second, (struct bytes){ (u8 *)bytes.data + 8, bytes.size - 8 },
				   format, &arena));
		ASSERT_STREQ(printed_fields(&first), printed_fields(&second));
		tried[type]++;
		text_free(&bytes);
	}
	EXPECT_LT(20, tried[RECORD_SAMPLE]);
	EXPECT_LT(20, tried[RECORD_MMAP2]);
}

TEST(directories_rounds_and_long_compressed_records_keep_the_order)
{
	static const char *const shapes[] = { "threads=3", "compression=COMPRESSED2",
					      "container=pipe" };
	struct text records = { 0 }, expected = { 0 };
	u64 seed = 2;

	/* Each round has one CPU's later samples before the other's earlier ones. */
	for (int i = 0; i < 6000; i++) {
		int time = i / 100 * 100 + i % 50 * 2 + (i % 100 < 50) + 1;

		text_printf(&records,
			    "record SAMPLE misc=2 ip=%d pid=7 tid=7 time=%d cpu=%d period=%" PRIu64
			    " addr=%" PRIu64 "\n%s",
			    time, time, time % 2, synth_random(&seed, UINT64_MAX),
			    synth_random(&seed, UINT64_MAX),
			    i % 100 == 99 ? "record FINISHED_ROUND\n" : "");
		text_printf(&expected, "%s%x", i ? " " : "", i + 1);
	}
	for (size_t i = 0; i < ARRAY_SIZE(shapes); i++) {
		const char *path = recording(
			printed("%zu", i), "be64",
			printed("write %s\nevent name=e type=1 size=128 sample_type=0x18f sample_id_all=1\n%s",
				shapes[i], text_string(&records)));

		EXPECT_STREQ(text_string(&expected),
			     squeezed(perfproof("script -F ip -i %s", path).out));
		EXPECT_STATUS(perfproof("convert -i %s -o plain", path), 0);
		EXPECT_STREQ(text_string(&expected),
			     squeezed(perfproof("script -F ip -i plain").out));
	}
}

TEST(padding_in_the_build_id_section)
{
	static const char statements[] =
		"feature HOSTNAME hostname=made-up\nfeature BUILD_ID misc=2 build_id=1122 path=/a\nevent name=e type=1 size=128 sample_type=3\nrecord SAMPLE misc=2 ip=9 pid=7 tid=7\n";
	struct bytes file = contents(recording("whole", "le64", statements));
	u8 *entry = (u8 *)memmem(file.data, file.size, "\x11\x22", 2) - 12;
	struct ran ran;

	memset(entry, 0, entry[6]);
	ran = perfproof("script --header -i %s", put_bytes("padded", file));
	EXPECT_STATUS(ran, 0);
	EXPECT_HAS(ran.out, "hostname : made-up");
	EXPECT_HAS(squeezed(ran.out), ": 9 [unknown]");
}

TEST_HARNESS_MAIN
