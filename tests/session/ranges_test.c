// SPDX-License-Identifier: GPL-2.0
/* The numbers, times and names by which a user chooses samples. */
#include "session/filter.h"
#include "tests/unit.h"

/* A recording from 10 s to 20 s. */
static const struct features ten_seconds = {
	.first_time = 10 * NSEC_PER_SEC,
	.last_time = 20 * NSEC_PER_SEC,
};

/* In nanoseconds, or the message. */
static const char *times_of(const char *list, const struct features *features)
{
	struct ranges times = { 0 };
	struct text text = { 0 };
	struct pp_error error;

	if (times_parse(&times, list, features, &error) < 0)
		return printed("%s", error.message);
	array_for_each(range, &times.all)
		text_printf(&text, "%" PRIu64 "-%" PRIu64 " ", range->first, range->last);
	return squeezed(text_string(&text));
}

TEST(a_range_has_both_its_ends)
{
	struct ranges cpus = { 0 };
	struct pp_error error;

	EXPECT_TRUE(in_ranges(&cpus, 9));
	ASSERT_EQ(0, ranges_parse(&cpus, "--cpu", "0,2-4", &error));
	for (u64 cpu = 0; cpu <= 5; cpu++)
		EXPECT_EQ(cpu != 1 && cpu != 5, in_ranges(&cpus, cpu));
}

TEST(a_bad_list_is_refused_with_its_option)
{
	static const char *const lists[] = { "", "1,", "3-2", "1-", "-1", "0x1", "1 2" };

	for (size_t i = 0; i < ARRAY_SIZE(lists); i++) {
		struct pp_error error = { 0 };

		EXPECT_EQ(-1, ranges_parse(&(struct ranges){ 0 }, "--cpu", lists[i], &error));
		EXPECT_HAS(error.message, printed("--cpu %s: expected", lists[i]));
	}
}

TEST(times_in_seconds_may_lack_an_end)
{
	EXPECT_STREQ("1500000000-2000000001", times_of("1.5,2.000000001", &ten_seconds));
	EXPECT_STREQ("0-1000000000 3000000000-18446744073709551615",
		     times_of(",1 3,", &ten_seconds));
	EXPECT_HAS(times_of("2,1", &ten_seconds), "expected START,END");
	EXPECT_HAS(times_of("1.0000000001,2", &ten_seconds), "expected START,END");
}

TEST(slices_do_not_overlap_and_the_last_has_the_last_sample)
{
	EXPECT_STREQ("10000000000-14999999999 15000000000-20000000000",
		     times_of("50%/1,50%/2", &ten_seconds));
	EXPECT_STREQ("11000000000-12999999999", times_of("10%-30%", &ten_seconds));
	EXPECT_HAS(times_of("50%/3", &ten_seconds), "expected");
	EXPECT_HAS(times_of("50%/0", &ten_seconds), "expected");
	EXPECT_HAS(times_of("50%/1", &(struct features){ 0 }), "does not say how long it is");
}

TEST(a_list_of_names_takes_in_the_lines_of_files)
{
	const char *path = put_text("names", "from file\r\n\nwith,comma");
	struct name_list names = { 0 };
	struct pp_error error;

	ASSERT_EQ(0, name_list_parse(&names, printed("first,file://%s,last", path), &error));
	EXPECT_EQ(4, names.all.count);
	EXPECT_TRUE(name_list_has(&names, "from file"));
	EXPECT_TRUE(name_list_has(&names, "with,comma"));
	EXPECT_TRUE(name_list_has(&names, "last"));
	EXPECT_FALSE(name_list_has(&names, "las"));
	EXPECT_FALSE(name_list_has(&names, NULL));
	ASSERT_EQ(-1, name_list_parse(&names, printed("file://%s", scratch("absent")), &error));
	EXPECT_HAS(error.message, "absent");
}

TEST(an_event_is_named_with_or_without_its_modifiers)
{
	EXPECT_TRUE(event_is_named(&(struct event){ .name = "cycles:u" }, "cycles"));
	EXPECT_TRUE(event_is_named(&(struct event){ .name = "cycles:u" }, "cycles:u"));
	EXPECT_TRUE(event_is_named(&(struct event){ .name = "cs_etm//u" }, "cs_etm"));
	EXPECT_FALSE(event_is_named(&(struct event){ .name = "cycles-ct" }, "cycles"));
}

TEST_HARNESS_MAIN
