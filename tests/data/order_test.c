// SPDX-License-Identifier: GPL-2.0
#include "base/hash.h"
#include "data/order.h"
#include "tests/unit.h"

/* Seeded runs of rising times, as CPUs' buffers are, with many equal ones. */
TEST(records_come_by_time_and_equal_ones_as_they_were_added)
{
	for (u64 seed = 1; seed <= 200; seed++) {
		u64 random = seed, time = 1, count = seed * 7, taken = 0, sum = 0;
		struct queued_record last = { 0 };
		struct order order = { 0 };

		for (u64 i = 1; i <= count; i++) {
			random = hash_mix(random, i);
			time = random % seed ? time + (random >> 20) % 3 : (random >> 20) % 99 + 1;
			ASSERT_TRUE(order_add(&order, time, &(struct raw_record){ .offset = i }));
		}
		for (u64 limit = 50; taken < count; limit *= 2) {
			ASSERT_TRUE(order_release(&order, limit));
			for (const struct queued_record *r; (r = order_take(&order)); last = *r) {
				ASSERT_TRUE(
					r->time > last.time ||
					(r->time == last.time && r->raw.offset > last.raw.offset));
				ASSERT_LE(r->time, limit);
				sum += r->raw.offset;
				taken++;
			}
		}
		ASSERT_EQ(count * (count + 1) / 2, sum);
		order_free(&order);
	}
}

TEST_HARNESS_MAIN
