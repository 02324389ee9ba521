// SPDX-License-Identifier: GPL-2.0
/*
 * What all kinds of trace share: the options, missing bytes, call stacks, the merge and the tally.
 */
#include "session/tally.h"
#include "tests/unit.h"
#include "trace/calls.h"
#include "trace/merge.h"
#include "util/memory.h"

static struct itrace parsed(const char *letters)
{
	struct itrace itrace = { 0 };
	struct pp_error error;

	(void)must(itrace_parse(&itrace, letters, &error) == 0);
	return itrace;
}

static const char *refusal_of(const char *letters)
{
	struct pp_error error;

	if (itrace_parse(&(struct itrace){ 0 }, letters, &error) == 0)
		return "";
	return printed("%s", error.message);
}

TEST(itrace_letters)
{
	EXPECT_EQ(100, parsed("i100i").period);
	EXPECT_EQ(3000, parsed("i3us").period);
	EXPECT_EQ(1, parsed("i0ns").period);
	EXPECT_TRUE(parsed("i7im").last_level_cache);
	EXPECT_FALSE(parsed("i7ms").last_level_cache);
	EXPECT_EQ(16, parsed("gl8").frames);
	EXPECT_EQ(8, parsed("gl8").last_branches);
	EXPECT_TRUE(parsed("c").branches && parsed("c").calls);
	EXPECT_FALSE(parsed("cb").calls);
	EXPECT_HAS(refusal_of("l1025"), "from 1 to 1024");
	EXPECT_HAS(refusal_of("bx"), "\"x\" is not supported");
	EXPECT_HAS(refusal_of("i18446744073709552ms"), "too long");
	EXPECT_HAS(refusal_of("i99999999999999999999999"), "too long");
}

TEST(missing_bytes_of_a_run)
{
	struct aux_queue queue = { 0 };

	/* The first ends with padding, which the second covers again. */
	append(&queue.buffers, (struct aux_buffer){ .offset = 100, .size = 56 });
	append(&queue.buffers, (struct aux_buffer){ .offset = 150, .size = 50 });
	append(&queue.buffers, (struct aux_buffer){ .offset = 300, .size = 100 });
	EXPECT_EQ(0, aux_missing(&queue, &(struct aux_run){ .offset = 100, .size = 100 }));
	EXPECT_EQ(10, aux_missing(&queue, &(struct aux_run){ .offset = 90, .size = 20 }));
	EXPECT_EQ(100, aux_missing(&queue, &(struct aux_run){ .offset = 160, .size = 200 }));
	EXPECT_EQ(50, aux_missing(&queue, &(struct aux_run){ .offset = 220, .size = 50 }));
	EXPECT_EQ(220, aux_missing(&queue, &(struct aux_run){ .offset = 0, .size = 420 }));
	EXPECT_EQ(0, aux_missing(&queue, &(struct aux_run){ .size = 50, .flags = AUX_OVERWRITE }));
}

static const struct moment threads[] = { { .tid = 1 }, { .tid = 2 } };

static void branch(struct calls *calls, size_t thread, u16 flags, u64 from, u64 to)
{
	const struct trace_sample sample = {
		.ip = from,
		.addr = to,
		.thread = &threads[thread],
		.flags = TRACE_BRANCH | flags,
		.mode = MODE_USER,
		.size = 4,
	};

	(void)must(calls_follow(calls, &sample));
}

/* Of the first thread, without its context marker. */
static const char *chain_at(const struct calls *calls, u64 ip)
{
	const struct trace_sample sample = { .ip = ip, .thread = threads, .mode = MODE_USER };
	struct arena arena = { 0 };
	struct text words = { 0 };
	struct numbers chain;

	(void)must(calls_chain(calls, &sample, MOST_SYNTHESIZED, &arena, &chain));
	for (size_t i = 1; i < chain.count; i++)
		text_printf(&words, "%" PRIx64 " ", chain.at[i]);
	return squeezed(text_string(&words));
}

TEST(a_call_stack_follows_calls_returns_and_losses)
{
	struct calls calls = { 0 };

	branch(&calls, 0, TRACE_CALL, 0x100, 0x200);
	branch(&calls, 1, TRACE_CALL, 0x900, 0xa00);
	branch(&calls, 0, TRACE_CALL, 0x200, 0x300);
	branch(&calls, 0, TRACE_CALL, 0x300, 0x400);
	EXPECT_STREQ("400 304 204 104", chain_at(&calls, 0x400));
	/* As longjmp() does. */
	branch(&calls, 0, TRACE_RETURN, 0x400, 0x204);
	EXPECT_STREQ("204 104", chain_at(&calls, 0x204));
	branch(&calls, 0, TRACE_BEGIN | TRACE_AFTER_LOSS, 0, 0x500);
	EXPECT_STREQ("500", chain_at(&calls, 0x500));
}

enum { STREAMS = 3, SAMPLES = 10000, SAMPLES_AT_ONCE = 700, PLACES = 5 };

/* Stream N has a sample at each multiple of N + 1 nanoseconds. They go round a few places. */
static int count_up(void *state, size_t stream, struct trace_output *out, struct pp_error *error)
{
	u64 *made = (u64 *)state + stream;

	(void)error;
	for (int i = 0; i < SAMPLES_AT_ONCE && *made < SAMPLES; i++) {
		++*made;
		*must(trace_extend(out, threads)) = (struct trace_sample){
			.time = *made * (stream + 1),
			.ip = *made % PLACES,
			.thread = threads,
			.cpu = (s32)stream,
		};
	}
	return *made < SAMPLES;
}

TEST(the_merge_orders_by_time_and_then_by_stream)
{
	enum { PAUSE = 7 };

	for (unsigned int jobs = 1; jobs <= 4; jobs++) {
		u64 made[STREAMS] = { 0 }, last = 0, count = 0;
		struct merge *merge = must(merge_start(count_up, made, NULL, STREAMS, jobs));
		const struct trace_sample *sample;
		struct pp_error error;

		while (merge_next(merge, PAUSE, &sample, &error) > 0)
			count++;
		EXPECT_EQ(6 + 3 + 2, count);
		EXPECT_EQ(NULL, merge_health(merge, 0));
		for (; merge_next(merge, UINT64_MAX, &sample, &error) > 0; count++) {
			u64 order = sample->time * STREAMS + (u64)sample->cpu;

			ASSERT_LT(last, order);
			last = order;
		}
		EXPECT_EQ(STREAMS * SAMPLES, count);
		EXPECT_NE(NULL, merge_health(merge, STREAMS - 1));
		merge_stop(merge);
	}
}

TEST(the_tally_keeps_each_count_in_fewer_samples)
{
	struct trace_chunk chunk = { 0 };
	struct trace_output out = { .chunk = &chunk, .enough = CHUNK_SAMPLES };
	u64 made = 0, counts[PLACES] = { 0 }, given = 0;
	struct pp_error error;

	for (int more = 1; more;) {
		chunk.samples.count = 0;
		more = tally_decode(count_up, &made, 0, &out, &error);
		given += chunk.samples.count;
		array_for_each(sample, &chunk.samples)
			counts[sample->ip] += sample->repeats + 1;
	}
	for (size_t i = 0; i < PLACES; i++)
		EXPECT_EQ(SAMPLES / PLACES, counts[i]);
	/* Two of the places may chance to share a slot. */
	EXPECT_GT(SAMPLES * 9 / 10, given);
}

TEST_HARNESS_MAIN
