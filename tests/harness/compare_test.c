// SPDX-License-Identifier: GPL-2.0
/* The comparator, and when one result is worse than another. */
#include "harness/compare/align.h"
#include "harness/compare/compare.h"
#include "harness/verdict/marks.h"
#include "tests/unit.h"

struct two_strings {
	const char *left, *right;
};

static bool same_letter(const void *strings, size_t left, size_t right)
{
	const struct two_strings *s = strings;

	return s->left[left] == s->right[right];
}

/* By the textbook's table. */
static size_t longest_common(const char *a, const char *b)
{
	size_t table[17][17] = { { 0 } }, rows = strlen(a), columns = strlen(b);

	for (size_t i = 1; i <= rows; i++)
		for (size_t j = 1; j <= columns; j++)
			table[i][j] = a[i - 1] == b[j - 1] ? table[i - 1][j - 1] + 1 :
							     MAX(table[i - 1][j], table[i][j - 1]);
	return table[rows][columns];
}

/* SIZE_MAX if the pairs cross, or join unequal letters. */
static size_t count_pairs(const char *left, const char *right)
{
	const struct two_strings strings = { left, right };
	size_t count = strlen(left), *partners = calloc(count + 1, sizeof(size_t)), pairs = 0,
	       next = 0;

	align(count, strlen(right), same_letter, &strings, partners);
	for (size_t i = 0; i < count; i++) {
		if (partners[i] == NO_PARTNER)
			continue;
		if (partners[i] < next || left[i] != right[partners[i]])
			return SIZE_MAX;
		next = partners[i] + 1;
		pairs++;
	}
	return pairs;
}

TEST(an_alignment_is_a_longest_one)
{
	unsigned int seed = 1;

	for (int round = 0; round < 3000; round++) {
		char words[2][17] = { "", "" };

		for (size_t side = 0; side < 2; side++)
			for (int i = rand_r(&seed) % 17; i--;)
				words[side][i] = (char)('a' + rand_r(&seed) % 3);
		ASSERT_EQ(longest_common(words[0], words[1]), count_pairs(words[0], words[1]))
		TH_LOG("%s and %s", words[0], words[1]);
	}
}

TEST(an_alignment_goes_on_after_very_many_differences)
{
	const char *left = printed("%05000dthe end", 0), *right = printed("%5000sthe_end", "");

	EXPECT_LE(3, count_pairs(left, right));
	EXPECT_NE(SIZE_MAX, count_pairs(left, right));
}

/*
 * A letter is an item with that key; a capital has another value than its small letter. A question
 * mark makes the item before it optional.
 */
static void add_letters(struct facts *facts, const char *letters, bool has_keys)
{
	for (size_t i = 0; letters[i]; i++) {
		struct fact_item *item = facts_add(facts, "letter");

		item->key = has_keys ? printed("%c", letters[i] | ' ') : NULL;
		item->rank = i;
		item_add(facts, item, decimal_fact("code", (u64)letters[i]));
		item->optional = letters[i + 1] == '?';
		i += item->optional;
	}
}

static const char *score(const char *expected_letters, const char *seen_letters, bool has_keys)
{
	struct expectation expected = { 0 };
	struct outcome outcome = { 0 };
	struct facts seen = { 0 };
	struct marks marks = { 0 };

	add_letters(&expected.facts, expected_letters, has_keys);
	add_letters(&seen, seen_letters, has_keys);
	append(&expected.exhaustive.all, "*");
	compare_facts(&expected, &seen, &outcome);
	array_for_each(mark, &outcome.marks)
		append(&marks.items, *mark);
	marks.extras = outcome.extras;
	return marks_score(&marks, "letters", &seen.arena);
}

TEST(one_slip_costs_one_item)
{
	for (int has_keys = 0; has_keys <= 1; has_keys++) {
		EXPECT_STREQ("6/6 letters", score("abcdef", "abcdef", has_keys));
		EXPECT_STREQ("6/6 letters (1 extra)", score("abcdef", "axbcdef", has_keys));
		EXPECT_STREQ("6/6 letters (1 extra)", score("abcdef", "abbcdef", has_keys));
		EXPECT_STREQ("5/6 letters (1 missing)", score("abcdef", "acdef", has_keys));
		EXPECT_STREQ("5/6 letters (1 wrong)", score("abcdef", "abCdef", has_keys));
	}
	EXPECT_STREQ("5/6 letters (1 wrong)", score("abcdef", "fabcde", true));
	EXPECT_STREQ("1/6 letters (5 wrong)", score("abcdef", "fedcba", true));
}

TEST(an_optional_item_takes_no_partner_from_a_required_one)
{
	EXPECT_STREQ("4/4 letters", score("abb?b?bc", "abbbc", false));
	EXPECT_STREQ("4/4 letters", score("ab?b?bbc", "abbc", false));
	EXPECT_STREQ("4/4 letters", score("ab?b?bbc", "abbbbc", false));
	EXPECT_STREQ("3/4 letters (1 missing)", score("ab?b?bbc", "abc", false));
}

static struct fact_item *add_sample(struct facts *facts, u64 ip, u64 cpu)
{
	struct fact_item *item = facts_add(facts, "sample");

	item_add(facts, item, decimal_fact("misc", 2));
	item_add(facts, item, decimal_fact("ip", ip));
	item_add(facts, item, decimal_fact("cpu", cpu));
	return item;
}

TEST(a_sample_with_a_wrong_value_is_recognised_by_its_address)
{
	struct expectation expected = { 0 };
	struct outcome outcome = { 0 };
	struct facts seen = { 0 };

	add_sample(&expected.facts, 100, 1);
	add_sample(&expected.facts, 200, 1);
	add_sample(&seen, 200, 0);
	append(&expected.exhaustive.all, "*");
	compare_facts(&expected, &seen, &outcome);
	ASSERT_EQ(2, outcome.differences.count);
	EXPECT_EQ(DEVIATION_MISSING, outcome.differences.at[0].how);
	EXPECT_STREQ("cpu", outcome.differences.at[1].fact);
}

TEST(of_two_samples_at_one_address_that_of_the_same_time_is_meant)
{
	struct expectation expected = { 0 };
	struct outcome outcome = { 0 };
	struct facts seen = { 0 };

	item_add(&expected.facts, add_sample(&expected.facts, 100, 1), time_fact("time", 2000));
	item_add(&seen, add_sample(&seen, 100, 1), time_fact("time", 1000));
	item_add(&seen, add_sample(&seen, 100, 0), time_fact("time", 2000));
	append(&expected.exhaustive.all, "*");
	compare_facts(&expected, &seen, &outcome);
	ASSERT_EQ(2, outcome.differences.count);
	EXPECT_STREQ("cpu", outcome.differences.at[0].fact);
	EXPECT_EQ(DEVIATION_EXTRA, outcome.differences.at[1].how);
}

/* 'r' is right, 'm' missing and 'w' wrong. A digit is short, with that reach. */
static const char *change_of(const char *before, const char *now)
{
	const char *const texts[] = { before, now };
	struct marks marks[2] = { { .digest = 1 }, { .digest = 1 } };
	struct change change;

	for (size_t side = 0; side < 2; side++) {
		for (const char *c = texts[side]; *c; c++) {
			struct mark mark = { .grade = GRADE_SHORT,
					     .reach = (unsigned int)(*c - '0') };

			if (*c > '9')
				mark = (struct mark){ .grade = (enum grade)strcspn(
							      "rsmw", printed("%c", *c)) };
			append(&marks[side].items, mark);
		}
	}
	change = marks_compare(&marks[0], &marks[1]);
	if (change.worse)
		return "worse";
	return change.better ? "better" : "same";
}

TEST(what_is_worse_and_what_is_better)
{
	EXPECT_STREQ("same", change_of("rm3w", "rm3w"));
	EXPECT_STREQ("worse", change_of("rmmm", "mrrr"));
	EXPECT_STREQ("worse", change_of("r3", "r2"));
	EXPECT_STREQ("better", change_of("r3", "r4"));
	EXPECT_STREQ("worse", change_of("mm", "mw"));
	EXPECT_STREQ("better", change_of("mmm", "rrw"));
	EXPECT_STREQ("same", change_of("ww", "mm"));
}

TEST_HARNESS_MAIN
