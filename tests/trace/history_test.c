// SPDX-License-Identifier: GPL-2.0
/* The threads, maps and CPUs of a whole recording, asked for by time. */
#include "image/image.h"
#include "image/images.h"
#include "machine/maps.h"
#include "tests/unit.h"
#include "trace/history.h"
#include "util/memory.h"

enum { PID = 7, OTHER_PID = 8, CPU = 3, PAGE = 0x1000, FIRST = 0x10000, SECOND = 0x20000 };

static struct history *empty_history(void)
{
	static const struct header header;
	struct pp_error error;

	return must(history_new(&header, must(images_new(&(struct images_options){ 0 }, &error))));
}

static void add_map(struct history *history, u64 time, u64 start, const char *path)
{
	const struct record record = {
		.type = RECORD_MMAP,
		.misc = MODE_USER,
		.id.time = time,
		.mmap = { .pid = PID, .tid = PID, .start = start, .length = PAGE, .path = path },
	};

	(void)must(history_add(history, &record));
}

static void add_name(struct history *history, u64 time, const char *name)
{
	const struct record record = {
		.type = RECORD_COMM,
		.id.time = time,
		.comm = { .pid = PID, .tid = PID, .comm = name },
	};

	(void)must(history_add(history, &record));
}

/* Two maps side by side, and then a third in the place of the first. */
static void add_life(struct history *history)
{
	add_map(history, 100, FIRST, "/first");
	add_name(history, 150, "early");
	add_map(history, 200, SECOND, "/second");
	add_name(history, 250, "late");
	add_map(history, 300, FIRST, "/third");
	(void)must(history_finish(history));
}

static const char *file_at(struct history *history, u64 time, u64 address)
{
	const struct map *map = maps_find(history_thread(history, PID, time)->view.user, address);

	return map ? map->image->name : "";
}

TEST(with_coarse_times_a_map_that_displaces_nothing_is_backdated)
{
	struct history *history = empty_history();

	add_life(history);
	EXPECT_STREQ("/first", file_at(history, 99, FIRST));
	EXPECT_STREQ("/second", file_at(history, 199, SECOND));
	EXPECT_STREQ("/first", file_at(history, 299, FIRST));
	EXPECT_STREQ("/third", file_at(history, 300, FIRST));
	EXPECT_STREQ("early", history_thread(history, PID, 149)->view.comm);
}

TEST(with_exact_times_nothing_is_backdated)
{
	struct history *history = empty_history();

	history_trust_times(history);
	add_life(history);
	EXPECT_STREQ("", file_at(history, 99, FIRST));
	EXPECT_STREQ("/first", file_at(history, 100, FIRST));
	EXPECT_STREQ("", file_at(history, 199, SECOND));
	EXPECT_STREQ("/second", file_at(history, 200, SECOND));
	EXPECT_STREQ(":7", history_thread(history, PID, 149)->view.comm);
}

TEST(a_trace_without_times_has_the_last_state)
{
	struct history *history = empty_history();

	history_trust_times(history);
	add_life(history);
	EXPECT_STREQ("/third", file_at(history, AT_THE_END, FIRST));
	EXPECT_STREQ("/second", file_at(history, AT_THE_END, SECOND));
	EXPECT_STREQ("late", history_thread(history, PID, AT_THE_END)->view.comm);
}

TEST(a_moment_ends_at_the_next_change_of_its_thread_or_process)
{
	struct history *history = empty_history();
	const struct moment *moment;

	history_trust_times(history);
	add_life(history);
	moment = history_thread(history, PID, 220);
	EXPECT_EQ(200, moment->since);
	EXPECT_EQ(250, moment->until);
	EXPECT_TRUE(moment_is(moment, PID, 249));
	EXPECT_FALSE(moment_is(moment, PID, 250));
	EXPECT_FALSE(moment_is(moment, OTHER_PID, 220));
	EXPECT_EQ(100, history_thread(history, PID, 0)->until);
}

TEST(switches_say_who_runs_on_a_cpu)
{
	struct history *history = empty_history();
	const struct record in = {
		.type = RECORD_SWITCH,
		.id = { .pid = PID, .tid = PID, .time = 100, .cpu = CPU },
	};
	const struct record out = {
		.type = RECORD_SWITCH_CPU_WIDE,
		.misc = MISC_SWITCH_OUT,
		.id = { .pid = PID, .tid = PID, .time = 200, .cpu = CPU },
		.thread = { .pid = OTHER_PID, .tid = OTHER_PID },
	};
	u64 until;

	ASSERT_TRUE(history_add(history, &in) && history_add(history, &out));
	ASSERT_TRUE(history_finish(history));
	EXPECT_EQ(PID, history_running(history, CPU, 199, &until));
	EXPECT_EQ(200, until);
	EXPECT_EQ(OTHER_PID, history_running(history, CPU, 200, &until));
	EXPECT_EQ(-1, history_running(history, CPU + 1, 200, &until));
}

TEST_HARNESS_MAIN
