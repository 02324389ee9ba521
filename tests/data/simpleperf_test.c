// SPDX-License-Identifier: GPL-2.0
/* Synthetic recordings that are laid out as Android's simpleperf writes them. */
#include "data/header.h"
#include "tests/unit.h"

enum { SPLIT = 32772, SPLIT_END = 32773, EVENT_ID = 32774, TRACING_DATA = 32777, UNUSED = 40000 };

static const char *hex(struct bytes bytes)
{
	struct text text = { 0 };
	const char *result;

	text_hex_bytes(&text, bytes);
	result = printed("%s", text_string(&text));
	text_free(&text);
	return result;
}

#define HEX_OF(literal) hex((struct bytes){ (const u8 *)(literal), sizeof(literal) })

static void put_sized(struct text *out, const char *string)
{
	put_number(out, false, strlen(string), 8);
	text_puts(out, string);
}

/* The length and then the tracing data of the tracepoint demo:tick, padded to 64 bytes. */
static const char *formats(void)
{
	static const char start[] = "\x17\x08\x44tracing0.5\0\0\x08\0\x10\0\0header_page";
	struct text out = { 0 };
	const char *result;

	put_number(&out, false, 0, 4);
	text_add(&out, start, sizeof(start));
	put_sized(&out, "\tfield: u64 timestamp;\toffset:0;\tsize:8;\tsigned:0;\n");
	text_add(&out, "header_event", sizeof("header_event"));
	put_sized(&out, "");
	put_number(&out, false, 0, 4); /* ftrace's own formats */
	put_number(&out, false, 1, 4); /* systems */
	text_add(&out, "demo", sizeof("demo"));
	put_number(&out, false, 1, 4); /* its events */
	put_sized(&out, "name: tick\nID: 47\nformat:\n"
			"\tfield:unsigned short common_type;\toffset:0;\tsize:2;\tsigned:0;\n\n"
			"\tfield:int count;\toffset:8;\tsize:4;\tsigned:1;\n\n"
			"print fmt: \"count=%d\", REC->count\n");
	put_number(&out, false, 0, 8); /* no kallsyms, and no printk formats */
	patch_number(&out, 0, false, out.size - 4, 4);
	text_fill(&out, 0, (long)(-out.size % 64));
	result = hex(text_bytes(&out));
	text_free(&out);
	return result;
}

/* Two samples of the tracepoint, after @records. */
static const char *ticks(const char *records)
{
	return recording("ticks", "le64",
			 printed("event type=2 config=47 size=128 sample_type=0x400\n"
				 "feature 129 data=%s\n%s"
				 "record SAMPLE raw=2f0000000000000001000000\n"
				 "record SAMPLE raw=2f0000000000000002000000\n",
				 HEX_OF("a\0b\0event_type_info\0cpu-cycles,0,0\ndemo:tick,2,47"),
				 records));
}

#define EXPECT_TICKS(path)                                                                \
	do {                                                                              \
		struct ran ran = perfproof("script -F event,trace -i %s", path);          \
		EXPECT_STATUS(ran, 0);                                                    \
		EXPECT_STREQ("demo:tick: count=1 demo:tick: count=2", squeezed(ran.out)); \
		EXPECT_LACKS(ran.err, "unknown type");                                    \
	} while (0)

TEST(formats_in_a_record_of_its_own_type)
{
	EXPECT_TICKS(ticks(printed("record %d data=%s\n", TRACING_DATA, formats())));
}

TEST(formats_in_pieces)
{
	const char *whole = formats();

	EXPECT_TICKS(ticks(printed("record %d data=0980000000000000%.64s\nrecord %d data=%s\n"
				   "record %d\n",
				   SPLIT, whole, SPLIT, whole + 64, SPLIT_END)));
}

TEST(formats_inside_perfs_record)
{
	struct bytes file = contents(ticks(printed("record %d data=%s\n", UNUSED, formats())));
	struct cursor c = cursor_at(file, 40, (struct byte_format){ .word_size = 8 });
	u8 *type = (u8 *)file.data + cursor_u64(&c);

	type[0] = RECORD_TRACING_DATA;
	type[1] = 0;
	EXPECT_TICKS(put_bytes("old", file));
	EXPECT_STATUS(perfproof("convert -i old -o converted"), 0);
	EXPECT_TICKS("converted");
}

TEST(formats_that_are_cut_are_damage)
{
	struct ran ran = perfproof(
		"script -i %s", ticks(printed("record %d data=%.64s\n", TRACING_DATA, formats())));

	EXPECT_STATUS(ran, 3);
	EXPECT_HAS(ran.err, "simpleperf's record of type 32777");
}

TEST(an_id_that_comes_after_the_header)
{
	recording("ids", "le64",
		  printed("event name=a size=128 sample_type=0x40 ids=1\n"
			  "event name=b size=128 sample_type=0x40 ids=2\n"
			  "feature EVENT_DESC\n"
			  "record %d data=010000000000000001000000000000000900000000000000\n"
			  "record SAMPLE id=9\n",
			  EVENT_ID));
	EXPECT_STREQ("b:", squeezed(perfproof("script -F event -i ids 2>&1").out));
}

TEST_HARNESS_MAIN
