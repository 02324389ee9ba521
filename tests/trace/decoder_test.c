// SPDX-License-Identifier: GPL-2.0
/* What every decoder shares: how a problem is told, and what a failure does to the merge. */
#include "tests/unit.h"
#include "trace/merge.h"

static const struct moment thread = { .pid = 7, .tid = 7 };

/* Each test is a process of its own, and so has these afresh. */
static const struct aux aux = { .path = "x.data" };
static struct itrace itrace;
static const struct trace_setup setup = { .aux = &aux, .itrace = &itrace };
static struct trace_chunk chunk;
static struct trace_health health = { .tid = 7 };
static struct trace_output output = { .setup = &setup, .chunk = &chunk, .health = &health };

TEST(the_first_problem_of_each_kind_is_kept)
{
	const struct trace_sample on_cpu = { .cpu = 3, .thread = &thread };
	const struct trace_sample by_thread = { .cpu = -1, .thread = &thread };

	trace_problem(&output, &on_cpu, TRACE_ERROR_BAD_PACKET, 100, "first");
	trace_problem(&output, &on_cpu, TRACE_ERROR_BAD_PACKET, 200, "second");
	trace_problem(&output, &by_thread, TRACE_ERROR_NO_CODE, 300, "no code");
	trace_missing(&output, &on_cpu, 400, 64);
	EXPECT_STREQ("x.data: the trace of CPU 3, at byte 100: first", health.first_damage.message);
	EXPECT_HAS(health.first_without_code.message, "thread 7, at byte 300");
	EXPECT_HAS(health.first_loss.message, "at byte 400: 64 bytes");
	EXPECT_EQ(1, trace_losses(&health));
	EXPECT_EQ(0, chunk.samples.count);
}

TEST(a_problem_is_a_sample_if_errors_are_wanted)
{
	const struct trace_sample where = { .time = 5, .ip = 0x400, .cpu = 3, .thread = &thread };
	const struct trace_sample *made;

	itrace.errors = true;
	trace_problem(&output, &where, TRACE_ERROR_OVERFLOW, 100, "overflow");
	ASSERT_EQ(1, chunk.samples.count);
	made = chunk.samples.at;
	EXPECT_EQ(NULL, made->event);
	EXPECT_EQ(5, made->time);
	EXPECT_EQ(0x400, made->ip);
	EXPECT_EQ(TRACE_ERROR_OVERFLOW, made->detail->error);
	EXPECT_STREQ("overflow, at byte 100", made->detail->message);
}

/* Gives one sample, and at the next call fails. */
static int fail_later(void *calls, size_t stream, struct trace_output *out, struct pp_error *error)
{
	(void)stream;
	if ((*(int *)calls)++)
		return fail(error, "the disk is gone");
	*must(trace_extend(out, &thread)) = (struct trace_sample){ .time = 1, .thread = &thread };
	return 1;
}

TEST(a_failure_comes_after_the_samples_before_it)
{
	int calls = 0;
	struct merge *merge = must(merge_start(fail_later, &calls, NULL, 1, 2));
	const struct trace_sample *sample;
	struct pp_error error;

	EXPECT_EQ(0, calls);
	EXPECT_EQ(1, merge_next(merge, UINT64_MAX, &sample, &error));
	ASSERT_EQ(-1, merge_next(merge, UINT64_MAX, &sample, &error));
	EXPECT_STREQ("the disk is gone", error.message);
	merge_stop(merge);
}

static int lose_thread(void *state, size_t stream, struct trace_output *out, struct pp_error *error)
{
	(void)state, (void)stream, (void)error;
	return trace_extend(out, NULL) != NULL;
}

TEST(a_want_of_memory_is_not_taken_for_the_end)
{
	struct merge *merge = must(merge_start(lose_thread, NULL, NULL, 1, 1));
	const struct trace_sample *sample;
	struct pp_error error;

	ASSERT_EQ(-1, merge_next(merge, UINT64_MAX, &sample, &error));
	EXPECT_EQ(PP_ERROR_MEMORY, error.kind);
	merge_stop(merge);
}

TEST_HARNESS_MAIN
