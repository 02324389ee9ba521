// SPDX-License-Identifier: GPL-2.0
/* Which bytes stay as they are in XML and JSON. The forms are those of RFC 3629. */
#include "base/escape.h"
#include "tests/unit.h"

static const char *xml(const char *string)
{
	struct text text = { 0 };
	const char *result;

	text_xml(&text, string);
	result = printed("%s", text_string(&text));
	text_free(&text);
	return result;
}

TEST(characters_of_each_length_stay)
{
	static const char *const kept[] = { "~",
					    "\xc2\xa0",
					    "\xdf\xbf",
					    "\xe0\xa0\x80",
					    "\xed\x9f\xbf",
					    "\xee\x80\x80",
					    "\xef\xbf\xbd",
					    "\xf0\x90\x80\x80",
					    "\xf4\x8f\xbf\xbf" };

	for (size_t i = 0; i < ARRAY_SIZE(kept); i++)
		EXPECT_STREQ(kept[i], xml(kept[i]));
}

TEST(each_byte_of_what_is_no_character_is_replaced)
{
	EXPECT_STREQ("?x", xml("\xc3x"));
	EXPECT_STREQ("??", xml("\xe2\x82"));
	EXPECT_STREQ("??", xml("\xc2\x9b")); /* a C1 control */
	EXPECT_STREQ("???", xml("\xe0\x9f\xbf")); /* overlong */
	EXPECT_STREQ("???", xml("\xed\xa0\x80")); /* a surrogate */
	EXPECT_STREQ("???", xml("\xef\xbf\xbe"));
	EXPECT_STREQ("????", xml("\xf4\x90\x80\x80"));
}

TEST_HARNESS_MAIN
