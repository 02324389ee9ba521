// SPDX-License-Identifier: GPL-2.0
/* How a printed stack is graded against its rules. */
#include "harness/compare/frames.h"
#include "tests/unit.h"

/* A frame for each word. "?" has no name. */
static struct stack_match graded(const struct expected_stack *expected, const char *names)
{
	ARRAY(struct fact_frame) frames = { 0 };
	struct arena arena = { 0 };
	struct words words = { 0 };

	words_add(&words, &arena, names);
	array_for_each(word, &words.all)
		append(&frames,
		       (struct fact_frame){ .symbol = same_string(*word, "?") ? NULL : *word });
	return stack_compare(&(struct frame_context){ 0 }, expected, frames.at, frames.count);
}

static const struct frame_rule chain[] = {
	{ .frame.symbol = "leaf", .known = FRAME_SYMBOL },
	{ .frame.symbol = "middle", .known = FRAME_SYMBOL },
	{ .frame.symbol = "main", .known = FRAME_SYMBOL },
};

static const struct expected_stack whole = {
	.rule = { .frames = chain, .count = ARRAY_SIZE(chain) },
	.enough = SIZE_MAX,
	.judged = SIZE_MAX,
};

TEST(a_stack_that_ends_early_is_short_and_one_that_strays_is_wrong)
{
	EXPECT_EQ(GRADE_RIGHT, graded(&whole, "leaf middle main").grade);
	EXPECT_EQ(GRADE_SHORT, graded(&whole, "leaf middle").grade);
	EXPECT_EQ(2, graded(&whole, "leaf middle").reach);
	EXPECT_EQ(GRADE_WRONG, graded(&whole, "leaf main").grade);
	EXPECT_EQ(1, graded(&whole, "leaf main").reach);
	EXPECT_EQ(GRADE_WRONG, graded(&whole, "leaf middle main invented").grade);
}

TEST(a_frame_without_a_name_is_told_from_one_with_a_wrong_name)
{
	EXPECT_STREQ(PART_NAMELESS, graded(&whole, "leaf ? main").part);
	EXPECT_STREQ("symbol", graded(&whole, "leaf other main").part);
}

TEST(enough_frames_are_a_whole_stack_but_the_rest_still_count)
{
	struct expected_stack expected = whole;

	expected.enough = 2;
	EXPECT_EQ(GRADE_RIGHT, graded(&expected, "leaf middle").grade);
	EXPECT_EQ(GRADE_SHORT, graded(&expected, "leaf").grade);
	EXPECT_EQ(GRADE_WRONG, graded(&expected, "leaf middle other").grade);
	expected.judged = 2;
	EXPECT_EQ(GRADE_RIGHT, graded(&expected, "leaf middle other").grade);
}

TEST(the_alternative_that_fits_best_is_the_one_reported)
{
	const struct frame_rule tail_call[] = { chain[0], chain[2] };
	const struct stack_rule other = { .frames = tail_call, .count = ARRAY_SIZE(tail_call) };
	struct expected_stack expected = whole;

	expected.rule.or_else = &other;
	EXPECT_EQ(GRADE_RIGHT, graded(&expected, "leaf main").grade);
	EXPECT_EQ(&other, graded(&expected, "leaf main invented").rule);
	EXPECT_EQ(&expected.rule, graded(&expected, "leaf middle invented").rule);
}

TEST(a_pattern_stands_for_so_many_frames_and_no_more)
{
	const struct frame_pattern recursion = { .function = "sort_*", .least = 1, .most = 2 };
	const struct frame_rule rules[] = { chain[0], { .pattern = &recursion }, chain[2] };
	struct expected_stack expected = whole;

	expected.rule.frames = rules;
	EXPECT_EQ(GRADE_WRONG, graded(&expected, "leaf main").grade);
	EXPECT_EQ(GRADE_RIGHT, graded(&expected, "leaf sort_a main").grade);
	EXPECT_EQ(GRADE_RIGHT, graded(&expected, "leaf sort_a sort_b main").grade);
	EXPECT_EQ(GRADE_WRONG, graded(&expected, "leaf sort_a sort_b sort_a main").grade);
}

TEST_HARNESS_MAIN
