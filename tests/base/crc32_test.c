// SPDX-License-Identifier: GPL-2.0
/* The harness writes debug links with it and the library checks them, so it needs a third view. */
#include "base/crc32.h"
#include "tests/unit.h"

TEST(it_gives_the_published_check_value)
{
	static const u8 digits[] = "123456789";

	EXPECT_EQ(0xcbf43926,
		  crc32_of((struct bytes){ .data = digits, .size = sizeof(digits) - 1 }));
}

TEST_HARNESS_MAIN
