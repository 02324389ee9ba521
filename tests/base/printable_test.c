// SPDX-License-Identifier: GPL-2.0
/* Which bytes of a name reach a terminal. The controls are those of ECMA-48. */
#include "base/string_pool.h"
#include "base/text.h"
#include "tests/unit.h"

static const struct {
	const char *given, *shown;
} names[] = {
	{ "a\033[b\177\n", "a?[b??" },
	{ "a\xc2\x9bz", "a??z" }, /* CSI in UTF-8 */
	{ "a\x9bz\x80\x9f", "a?z??" }, /* as bare bytes */
	{ "\xc3\x9c\xe2\x82\xac\xf0\x9f\x98\x80", "\xc3\x9c\xe2\x82\xac\xf0\x9f\x98\x80" },
	{ "\xc2\xa0", "\xc2\xa0" }, /* the first character after them */
	{ "caf\xe9", "caf\xe9" }, /* Latin-1 */
	{ "\xe2\x9b", "\xe2?" }, /* a character that was cut short */
	{ "\xe0\x82\x9b", "\xe0??" }, /* CSI, overlong */
	{ "\xc0\x9b", "\xc0?" }, /* ESC, overlong */
};

TEST(every_way_to_print_a_name_replaces_the_same_bytes)
{
	struct string_pool pool = { 0 };

	for (size_t i = 0; i < ARRAY_SIZE(names); i++) {
		const char *pooled = string_pool_add(&pool, names[i].given);
		struct text text = { 0 };

		text_printable(&text, names[i].given);
		EXPECT_STREQ(names[i].shown, text_string(&text));
		EXPECT_STREQ(names[i].shown, make_printable(printed("%s", names[i].given)));
		EXPECT_STREQ(names[i].shown, pooled);
		EXPECT_EQ(pooled, string_pool_add(&pool, names[i].given));
		EXPECT_EQ(same_string(names[i].given, names[i].shown),
			  is_printable(names[i].given));
		text_free(&text);
	}
	string_pool_free(&pool);
}

TEST_HARNESS_MAIN
