// SPDX-License-Identifier: GPL-2.0
/* The direct-mapped cache may forget an answer, but never gives that of another question. */
#include "base/memo.h"
#include "tests/unit.h"

static const char objects[3];

TEST(a_zeroed_memo_knows_nothing_until_it_is_told)
{
	MEMO(int, 8) memo = { 0 };
	int *answer;

	ASSERT_FALSE(memo_lookup(&memo, objects, 0, &answer));
	*answer = 7;
	ASSERT_TRUE(memo_lookup(&memo, objects, 0, &answer));
	EXPECT_EQ(7, *answer);
}

TEST(questions_that_share_a_slot_keep_their_own_answers)
{
	enum { NUMBERS = 5, LOOKUPS = 1000 };
	MEMO(u64, 4) memo = { 0 };
	int remembered = 0;

	for (u64 i = 0; i < LOOKUPS; i++) {
		u64 question = hash_mix(1, i) % (ARRAY_SIZE(objects) * NUMBERS);
		u64 *answer;

		if (!memo_lookup(&memo, &objects[question / NUMBERS], question % NUMBERS, &answer))
			*answer = question;
		else
			remembered++;
		ASSERT_EQ(question, *answer);
	}
	EXPECT_GT(remembered, 0);
	EXPECT_LT(remembered, LOOKUPS / 2);
}

TEST_HARNESS_MAIN
