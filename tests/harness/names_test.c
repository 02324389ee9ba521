// SPDX-License-Identifier: GPL-2.0
/* Choosing tests by their names, and by the names that they once had. */
#include "harness/case/names.h"
#include "tests/unit.h"

static struct arena arena;

static bool chooses(const char *line)
{
	struct words patterns = { 0 };

	words_add(&patterns, &arena, line);
	return name_selected(&patterns, "unwind/signal/s390x");
}

TEST(a_pattern_stands_for_whole_parts_of_a_name)
{
	static const char *const right[] = { "",      "unwind", "unwind/", "signal", "signal/s390x",
					     "s390x", "*/sig*", "x unwind" };
	static const char *const wrong[] = { "unw", "sig", "390x", "unwind/s390x", "signal/s390" };

	for (size_t i = 0; i < ARRAY_SIZE(right); i++) {
		EXPECT_TRUE(chooses(right[i])) TH_LOG("\"%s\"", right[i]);
	}
	for (size_t i = 0; i < ARRAY_SIZE(wrong); i++) {
		EXPECT_FALSE(chooses(wrong[i])) TH_LOG("\"%s\"", wrong[i]);
	}
}

TEST(a_case_that_was_split_or_joined_keeps_each_former_name)
{
	const char *path = put_text("names", "a/old a/one a/two\nb/old a/two\n");
	struct renamings renamings = { 0 };
	struct words former = { 0 };
	struct pp_error error;

	ASSERT_EQ(0, renamings_read(&renamings, path, &arena, &error));
	renamings_of(&renamings, "a/old", "le64", &former, &arena);
	EXPECT_EQ(0, former.all.count);
	renamings_of(&renamings, "a/two", "le64", &former, &arena);
	ASSERT_EQ(2, former.all.count);
	EXPECT_STREQ("a/old/le64", former.all.at[0]);
	EXPECT_STREQ("b/old/le64", former.all.at[1]);
}

TEST(a_former_name_needs_a_successor)
{
	const char *path = put_text("names", "a/old a/new\na/gone\n");
	struct pp_error error;

	EXPECT_EQ(0, renamings_read(&(struct renamings){ 0 }, scratch("absent"), &arena, &error));
	ASSERT_EQ(-1, renamings_read(&(struct renamings){ 0 }, path, &arena, &error));
	EXPECT_HAS(error.message, "names:2: expected the cases that replace a/gone");
}

TEST_HARNESS_MAIN
