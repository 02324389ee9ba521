// SPDX-License-Identifier: GPL-2.0
/* The form of cases, baselines and the catalogue, and the words of a command. */
#include "tests/unit.h"
#include "util/statements.h"

enum { KNOWN_VERSION = 2 };

static struct arena arena;
static struct pp_error error;

/* None if it is refused. */
static struct statements statements_of(const char *content)
{
	struct statements read = { 0 };

	if (statements_read(&read, put_text("main", content), KNOWN_VERSION, &arena, &error) < 0)
		return (struct statements){ 0 };
	return read;
}

TEST(an_included_statement_knows_its_own_file_and_line)
{
	struct statements read;

	put_text("part", "version 1\n# a comment\ninner b c\n");
	read = statements_of("version 2\ninclude part\nouter a\n");
	ASSERT_EQ(2, read.all.count);
	EXPECT_EQ(2, read.version);
	EXPECT_STREQ("b c", read.all.at[0].rest);
	EXPECT_STREQ("part", last_component(read.all.at[0].path));
	EXPECT_EQ(3, read.all.at[0].line);
	EXPECT_STREQ("outer", read.all.at[1].keyword);
}

TEST(a_later_version_and_an_endless_include_are_refused)
{
	EXPECT_EQ(0, statements_of("a\nversion 3\n").all.count);
	EXPECT_HAS(error.message, "main:2: version 3 needs a later perfproof");
	EXPECT_EQ(0, statements_of("a\ninclude main\n").all.count);
	EXPECT_HAS(error.message, "main:2: includes are nested too deeply");
}

/* A baseline goes by the digest, so rewording a comment must not make it another test. */
TEST(the_digest_is_of_what_is_said_and_not_of_its_layout)
{
	u64 digest = statements_of("run script -F ip\nexpect 1\n").digest;

	EXPECT_EQ(digest, statements_of("# why\r\nrun   script\t-F ip\r\n\r\nexpect 1").digest);
	EXPECT_NE(digest, statements_of("run script -F ip\nexpect 2\n").digest);
}

static const char *fields_in(const char *line)
{
	struct words words = { 0 };
	const char *value;

	words_add(&words, &arena, line);
	value = option_value(&words, "-F", "--fields");
	return value ? value : "none";
}

TEST(an_option_has_four_forms_and_the_last_counts)
{
	EXPECT_STREQ("a", fields_in("script -F a"));
	EXPECT_STREQ("a", fields_in("script -Fa"));
	EXPECT_STREQ("a b", fields_in("script --fields \"a b\""));
	EXPECT_STREQ("b", fields_in("script -F a --fields=b"));
	EXPECT_STREQ("none", fields_in("script --fields-separator=,"));
	EXPECT_STREQ("none", fields_in("script -F"));
}

TEST_HARNESS_MAIN
