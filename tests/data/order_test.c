// SPDX-License-Identifier: GPL-2.0
#include "base/hash.h"
#include "data/order.h"
#include "data/reader.h"
#include "data/writer.h"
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

/* A synthetic file of two rounds, in which each CPU's buffer has @each samples. */
static void write_rounds(const char *path, u32 cpus, u64 each, bool says_cpus)
{
	struct writer_options options = { .format = { .word_size = 8 } };
	struct event event = {
		.attr = { .size = 128, .sample_type = SAMPLE_TIME, .flags = ATTR_SAMPLE_ID_ALL }
	};
	struct header *header = calloc(1, sizeof(*header));
	struct pp_error error;
	struct writer *writer;
	struct record sample;

	header->features.cpus_available = header->features.cpus_online = cpus;
	header->features.present[FEATURE_NRCPUS] = says_cpus;
	record_init(&sample, RECORD_SAMPLE, MODE_USER, events_add(&header->events, &event));
	writer = writer_open(path, &options, header, &error);
	if (!says_cpus)
		writer_add(writer, &(struct record){ .type = RECORD_FINISHED_INIT }, &error);
	for (u64 round = 0; round < 2; round++) {
		for (u64 i = 0; i < cpus * each; i++) {
			sample.id.time = 1 + (round * each + i % each) * cpus + i / each;
			writer_add(writer, &sample, &error);
		}
		writer_add(writer, &(struct record){ .type = RECORD_FINISHED_ROUND }, &error);
	}
	writer_finish(writer, &error);
	header_free(header);
	free(header);
}

/* Each round has more records than may wait in a recording that marks none. */
TEST(the_rounds_of_a_large_machine_are_put_in_order)
{
	enum { CPUS = 256, EACH = 4200 };

	for (int says_cpus = 0; says_cpus < 2; says_cpus++) {
		struct pp_error error;
		struct reader *reader;
		struct arena arena = { 0 };
		struct raw_record raw;
		struct record record;
		u64 samples = 0, misplaced = 0;

		write_rounds(scratch("rounds"), CPUS, EACH, says_cpus);
		reader = reader_open(scratch("rounds"), IN_TIME_ORDER, &error);
		while (reader_next(reader, &record, &raw, &arena, &error) > 0) {
			if (record.type == RECORD_SAMPLE)
				misplaced += record.id.time != ++samples;
			chunk_release(raw.chunk);
		}
		reader_close(reader);
		EXPECT_EQ(2 * CPUS * EACH, samples);
		EXPECT_EQ(0, misplaced);
	}
}

TEST_HARNESS_MAIN
