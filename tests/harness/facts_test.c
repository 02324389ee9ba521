// SPDX-License-Identifier: GPL-2.0
/* When two facts are the same: numbers, times, sets, and the names of C++ functions. */
#include "harness/facts/facts.h"
#include "harness/facts/symbol_name.h"
#include "harness/facts/terms.h"
#include "tests/unit.h"

static bool agree(struct fact expected, struct fact seen)
{
	return fact_agrees(&expected, &seen);
}

TEST(a_number_is_the_same_in_any_base)
{
	EXPECT_TRUE(agree(written_fact("ip", "0x10"), decimal_fact("ip", 16)));
	EXPECT_FALSE(agree(written_fact("ip", "10"), hex_fact("ip", 16)));
	/* A thread may have a number for its name. */
	EXPECT_TRUE(agree(written_fact("comm", "16"), text_fact("comm", "16")));
	EXPECT_FALSE(agree(decimal_fact("comm", 0), text_fact("comm", "")));
}

TEST(a_time_is_compared_as_finely_as_it_was_printed)
{
	struct fact in_microseconds = time_fact("time", 5000);

	in_microseconds.resolution = NSEC_PER_USEC;
	EXPECT_TRUE(agree(time_fact("time", 5999), in_microseconds));
	EXPECT_FALSE(agree(time_fact("time", 6000), in_microseconds));
	EXPECT_FALSE(agree(time_fact("time", 5001), time_fact("time", 5000)));
}

TEST(an_alternative_is_right_too_and_no_other)
{
	struct facts facts = { 0 };
	struct fact_item *item = facts_add(&facts, KIND_SAMPLE);

	item_add(&facts, item, decimal_fact("cpu", 1));
	item_allow(&facts, item, decimal_fact("cpu", 2));
	for (u64 cpu = 0; cpu <= 3; cpu++)
		EXPECT_EQ(cpu == 1 || cpu == 2,
			  agree(*item_fact(item, "cpu", 0), decimal_fact("cpu", cpu)));
}

TEST(a_repeated_name_keeps_its_order)
{
	struct facts facts = { 0 };
	struct fact_item *item = facts_add(&facts, KIND_SAMPLE);

	item_add(&facts, item, decimal_fact("register", 10));
	item_add(&facts, item, decimal_fact("cpu", 1));
	item_add(&facts, item, decimal_fact("register", 20));
	EXPECT_EQ(20, item_fact(item, "register", 1)->number);
	EXPECT_EQ(NULL, item_fact(item, "register", 2));
	item_remove(item, "register");
	EXPECT_EQ(1, item->nr_facts);
	EXPECT_STREQ("cpu", item->facts[0].name);
}

static const char *set_of(const char *first, const char *second)
{
	struct terms terms = { .arena = must(calloc(1, sizeof(struct arena))) };

	terms_add(&terms, first);
	terms_add(&terms, second);
	return terms_finish(&terms);
}

TEST(equal_sets_are_equal_texts)
{
	EXPECT_STREQ("hit+l1+load", set_of("load+l1", "hit+l1"));
	EXPECT_STREQ(VALUE_UNKNOWN, set_of(NULL, ""));
	EXPECT_TRUE(terms_include("hit+l1+load", "l1"));
	EXPECT_FALSE(terms_include("hitm+l1", "hit"));
}

static const char *bare(const char *name)
{
	struct bytes part = bare_symbol_name(name);

	return printed("%.*s", (int)part.size, part.data);
}

TEST(a_bare_name_has_no_types)
{
	EXPECT_STREQ("main", bare("main"));
	EXPECT_STREQ("app::sort<int>", bare("void app::sort<int>(int, long) const"));
	EXPECT_STREQ("f<std::pair<a, b> >",
		     bare("unsigned int f<std::pair<a, b> >(void (*)(int))"));
	EXPECT_STREQ("run", bare("run(int) [clone .cold]"));
	EXPECT_STREQ("operator new", bare("operator new(unsigned long)"));
	EXPECT_STREQ("task::operator()", bare("task::operator()() const"));
	EXPECT_STREQ("task::operator()", bare("task::operator()"));
}

TEST(overloads_are_told_apart_only_if_both_have_parameters)
{
	EXPECT_TRUE(same_symbol_name("f", "f(int)"));
	EXPECT_TRUE(same_symbol_name("f(int)", "f"));
	EXPECT_FALSE(same_symbol_name("f(long)", "f(int)"));
	EXPECT_FALSE(same_symbol_name("f", "g::f(int)"));
}

TEST_HARNESS_MAIN
