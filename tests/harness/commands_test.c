// SPDX-License-Identifier: GPL-2.0
/* What the adapters of the other commands stand on: the reader of JSON, and fractions. */
#include "harness/adapter/commands.h"
#include "harness/adapter/json_text.h"
#include "tests/unit.h"

/* The text of the first value inside @json, or where its mistake is. */
static const char *first_of(const char *json)
{
	struct arena arena = { 0 };
	const char *mistake;
	const struct json_value *root = json_parse(json, &mistake, &arena);

	return root ? json_first(root)->text : format(&arena, "wrong at %td", mistake - json);
}

TEST(json_strings_are_unescaped_to_utf8)
{
	EXPECT_STREQ("a\"\\/\n\001", first_of("[\"a\\\"\\\\\\/\\n\\u0001\"]"));
	EXPECT_STREQ("ö€\U0001f600", first_of("[\"\\u00f6\\u20AC\\ud83d\\ude00\"]"));
	EXPECT_STREQ("-1.5e+3", first_of(" { \"a\" : -1.5e+3, \"b\": [] } "));
}

TEST(what_is_not_json_is_refused_at_its_place)
{
	EXPECT_STREQ("wrong at 3", first_of("[1,]"));
	EXPECT_STREQ("wrong at 3", first_of("[1 2]"));
	EXPECT_STREQ("wrong at 2", first_of("[01]"));
	EXPECT_STREQ("wrong at 3", first_of("[1]]"));
	EXPECT_STREQ("wrong at 3", first_of("[\"a\tb\"]"));
	EXPECT_STREQ("wrong at 2", first_of("[\"\xff\"]"));
	EXPECT_STREQ("wrong at 2", first_of("[\"\\q\"]"));
	EXPECT_STREQ("wrong at 3", first_of("[\"a"));
	EXPECT_STREQ("wrong at 1", first_of("{a:1}"));
}

TEST(json_that_is_nested_without_end_is_refused)
{
	struct text brackets = { 0 };

	text_fill(&brackets, '[', 1 << 20);
	EXPECT_STREQ("wrong at 65", first_of(text_string(&brackets)));
}

TEST(a_fraction_has_one_spelling)
{
	struct facts facts = { 0 };

	EXPECT_STREQ("12.5", fraction_fact(&facts, "delta", "+12.50%").text);
	EXPECT_STREQ("100", fraction_fact(&facts, "delta", "100.00").text);
	EXPECT_EQ(0, fraction_fact(&facts, "delta", "-0.00%").number);
}

TEST_HARNESS_MAIN
