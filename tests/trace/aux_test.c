// SPDX-License-Identifier: GPL-2.0
/* The AUX areas of a recording: whose they are, which bytes are their own, and their clock. */
#include <fcntl.h>

#include "tests/unit.h"
#include "trace/aux.h"

TEST(a_buffer_ends_where_the_next_begins)
{
	struct aux_queue queue = { 0 };

	append(&queue.buffers, (struct aux_buffer){ .offset = 100, .size = 56 });
	append(&queue.buffers, (struct aux_buffer){ .offset = 150, .size = 48 });
	append(&queue.buffers, (struct aux_buffer){ .offset = 300, .size = 64 });
	/* An area that began again covers nothing of what came before. */
	append(&queue.buffers, (struct aux_buffer){ .offset = 0, .size = 16 });
	EXPECT_EQ(50, aux_own_size(&queue, &queue.buffers.at[0]));
	EXPECT_EQ(48, aux_own_size(&queue, &queue.buffers.at[1]));
	EXPECT_EQ(64, aux_own_size(&queue, &queue.buffers.at[2]));
	EXPECT_EQ(16, aux_own_size(&queue, &queue.buffers.at[3]));
}

TEST(a_counter_becomes_a_time_without_overflow)
{
	/* 2.5 ns a tick. */
	struct aux_clock clock = { .known = true, .shift = 20, .mult = 5 << 19, .zero = 1000 };

	EXPECT_EQ(1000 + 10, aux_time(&clock, 4));
	EXPECT_EQ(1000 + 5 * BIT(59) + 10, aux_time(&clock, BIT(60) + 4));
	clock.known = false;
	EXPECT_EQ(4, aux_time(&clock, 4));
}

TEST(a_short_counter_wraps_after_its_reference)
{
	const struct aux_clock clock = {
		.known = true,
		.is_short = true,
		.mult = 1,
		.cycles = 0x12f0,
		.mask = 0xff,
	};

	EXPECT_EQ(0x12f8, aux_time(&clock, 0xf8));
	EXPECT_EQ(0x1308, aux_time(&clock, 0x08));
}

TEST(a_read_beyond_the_file_names_the_byte)
{
	const char *path = put_text("trace", "0123456789");
	const struct aux aux = { .path = "trace", .fd = open(path, O_RDONLY) };
	struct pp_error error;
	char got[5] = "";

	EXPECT_EQ(0, aux_read(&aux, 6, got, 4, &error));
	EXPECT_STREQ("6789", got);
	ASSERT_EQ(-1, aux_read(&aux, 7, got, 4, &error));
	EXPECT_HAS(error.message, "trace: cannot read the trace at byte 7");
}

TEST_HARNESS_MAIN
