// SPDX-License-Identifier: GPL-2.0
/* A file that a test puts where others have theirs. */
#include <unistd.h>

#include "harness/run/shared_file.h"
#include "tests/unit.h"

/* Without waiting. */
static const char *acquire(struct shared_file *file, const char *path, const char *content)
{
	static struct arena arena;
	struct bytes bytes = { .data = (const u8 *)content, .size = strlen(content) };

	return shared_file_acquire(file, path, bytes, 0, &arena);
}

TEST(one_test_has_a_name_at_a_time_and_removes_its_file)
{
	const char *path = scratch("map");
	struct shared_file first, second;

	ASSERT_EQ(NULL, acquire(&first, path, "same"));
	EXPECT_NE(NULL, acquire(&second, path, "same"));
	shared_file_release(&first);
	EXPECT_NE(0, access(path, F_OK));
	EXPECT_EQ(NULL, acquire(&second, path, "other"));
}

TEST(a_users_file_is_neither_replaced_nor_removed)
{
	const char *path = put_text("map", "the user's");
	struct shared_file file;

	EXPECT_NE(NULL, acquire(&file, path, "the test's"));
	ASSERT_EQ(NULL, acquire(&file, path, "the user's"));
	shared_file_release(&file);
	EXPECT_EQ(0, access(path, F_OK));
}

TEST_HARNESS_MAIN
