// SPDX-License-Identifier: GPL-2.0
#include <stdatomic.h>

#include "base/pipeline.h"
#include "tests/unit.h"

enum { THREADS = 5, JOBS = 3000, NEVER = -1 };

struct numbering {
	int fill_fails_at, finish_fails_at;
	int filled, finished, misplaced;
	int jobs[THREADS * JOBS_PER_THREAD];
	atomic_int filling, finishing, overlaps;
};

static void dawdle(struct numbering *n, atomic_int *inside, int number)
{
	n->overlaps += (*inside)++;
	if (number % 97 == 0)
		usleep(300);
	--*inside;
}

static int fill(void *context, size_t job, struct pp_error *error)
{
	struct numbering *n = context;

	dawdle(n, &n->filling, n->filled);
	n->jobs[job] = ++n->filled;
	return n->filled == n->fill_fails_at ? fail(error, "fill") : n->filled < JOBS;
}

static void negate(void *context, size_t job, unsigned int thread)
{
	struct numbering *n = context;

	if (n->jobs[job] % 50 == (int)thread)
		usleep(500);
	n->jobs[job] = -n->jobs[job];
}

static int finish(void *context, size_t job, struct pp_error *error)
{
	struct numbering *n = context;

	dawdle(n, &n->finishing, n->finished + 30);
	n->misplaced += n->jobs[job] != -++n->finished;
	return n->finished == n->finish_fails_at ? fail(error, "finish") : 0;
}

static const char *run(struct numbering *n, unsigned int threads)
{
	struct pp_error error;

	if (pipeline_run(&(struct stages){ n, fill, negate, finish }, threads, &error) == 0)
		strcpy(error.message, "done");
	return printed("%s: %d finished, %d misplaced, %d overlaps", error.message, n->finished,
		       n->misplaced, n->overlaps);
}

TEST(jobs_are_finished_in_order)
{
	for (unsigned int threads = 1; threads <= THREADS; threads += 2)
		EXPECT_STREQ("done: 3000 finished, 0 misplaced, 0 overlaps",
			     run(&(struct numbering){ NEVER, NEVER }, threads));
}

TEST(what_was_filled_before_a_failure_is_finished)
{
	EXPECT_STREQ("fill: 200 finished, 0 misplaced, 0 overlaps",
		     run(&(struct numbering){ 200, NEVER }, THREADS));
}

TEST(a_failure_to_finish_stops_all)
{
	struct numbering n = { 201, 200 };

	EXPECT_STREQ("finish: 200 finished, 0 misplaced, 0 overlaps", run(&n, THREADS));
}

TEST_HARNESS_MAIN
