// SPDX-License-Identifier: GPL-2.0
/* A tracepoint's fields, read from a payload that is written here. */
#include "base/text.h"
#include "report/payload.h"
#include "tests/unit.h"

/* In big-endian order: -2 in two bytes; 3 bytes at 10; 2 bytes at 2 after its own end; the text. */
static const u8 payload[] = { 0xff, 0xfe, 0, 3, 0, 10, 0, 2, 0, 2, 'a', 'b', 0, 'c' };

static const char *text_of(struct payload_field field, size_t size)
{
	const struct payload_format format = { .byte_format.big_endian = true };
	struct payload_value value;
	struct text text = { 0 };
	const char *result;

	if (!payload_read(&format, &field, (struct bytes){ .data = payload, .size = size }, &value))
		return "cut";
	payload_print(&text, &field, &value);
	result = printed("%s", text_string(&text));
	text_free(&text);
	return result;
}

#define WHOLE(...) text_of((struct payload_field){ __VA_ARGS__ }, sizeof(payload))
#define CUT_AT(size_, ...) text_of((struct payload_field){ __VA_ARGS__ }, size_)

TEST(each_kind_of_field)
{
	EXPECT_STREQ("-2", WHOLE(.kind = PAYLOAD_SIGNED, .size = 2));
	EXPECT_STREQ("65534", WHOLE(.kind = PAYLOAD_UNSIGNED, .size = 2));
	EXPECT_STREQ("0xfffe0003", WHOLE(.kind = PAYLOAD_ADDRESS, .size = 4));
	EXPECT_STREQ("ab", WHOLE(.kind = PAYLOAD_STRING, .offset = 10, .size = 4));
	EXPECT_STREQ("c", WHOLE(.kind = PAYLOAD_STRING, .offset = 13));
	EXPECT_STREQ("ab",
		     WHOLE(.kind = PAYLOAD_STRING, .offset = 2, .size = 4, .is_indirect = true));
	EXPECT_STREQ("ARRAY[00, 63]", WHOLE(.kind = PAYLOAD_BYTES, .offset = 6, .size = 4,
					    .is_indirect = true, .is_relative = true));
}

TEST(nothing_is_read_beyond_the_payload)
{
	EXPECT_STREQ("cut", CUT_AT(1, .kind = PAYLOAD_SIGNED, .size = 2));
	EXPECT_STREQ("cut", CUT_AT(5, .kind = PAYLOAD_STRING, .offset = 2, .size = 4,
				   .is_indirect = true));
	EXPECT_STREQ("cut", CUT_AT(12, .kind = PAYLOAD_STRING, .offset = 2, .size = 4,
				   .is_indirect = true));
	EXPECT_STREQ("cut", WHOLE(.kind = PAYLOAD_BYTES, .offset = UINT32_MAX, .size = UINT32_MAX));
}

TEST_HARNESS_MAIN
