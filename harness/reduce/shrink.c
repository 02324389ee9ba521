// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/reduce/shrink.h"

#include <unistd.h>

enum { SHORTEST_STACK = 64 };

/* Without any sample perf prints no report, which would look like the loss of whatever is in one.
 */
static bool loses_last_sample(const struct shrinker *s, const struct inventory *left)
{
	return s->left.counts[PART_SAMPLE] && !left->counts[PART_SAMPLE] &&
	       s->replay->kind.adapter != &header_adapter;
}

/* The stage keeps the recording of before the cut, unless the finding survives it. */
static bool try_cut(struct shrinker *s, struct cut cut)
{
	const char *recording = replay_path(s->replay, STAGE_RECORDING);
	const char *before = replay_path(s->replay, "before.data");
	struct inventory left = { 0 };
	struct pp_error ignored;

	if (stop_signal || rename(recording, before) < 0)
		return false;
	if (cut_write(&cut, before, recording, &left, &ignored) < 0 ||
	    loses_last_sample(s, &left) || !replay_shows_finding(s->replay)) {
		inventory_free(&left);
		rename(before, recording);
		return false;
	}
	unlink(before);
	inventory_free(&s->left);
	s->left = left;
	return true;
}

static bool is_late(struct shrinker *s, enum part part)
{
	bool is_scrubbing = part == PART_NAME || part == PART_MEMORY;

	if (is_scrubbing || time(NULL) < s->deadline)
		return stop_signal;
	s->ran_out_of_time = true;
	return true;
}

/*
 * Removes what it can of a range, by halves. The later half goes first, so that the numbers of the
 * earlier one stay true. If all of it went, the earlier half has what @is_needed promised.
 */
static bool remove_range(struct shrinker *s, struct cut range, bool is_needed)
{
	struct cut earlier = range, later = range;

	if (range.first == range.end || is_late(s, range.part))
		return false;
	if (!is_needed && try_cut(s, range))
		return true;
	if (range.end - range.first == 1)
		return false;
	earlier.end = later.first = range.first + (range.end - range.first) / 2;
	is_needed = remove_range(s, later, false);
	remove_range(s, earlier, is_needed);
	return false;
}

static void tell(const struct shrinker *s, const char *noun, u64 before, u64 after)
{
	if (s->progress && before)
		fprintf(s->progress, "%s: %" PRIu64 " of %" PRIu64 " left\n", noun, after, before);
}

static void remove_parts(struct shrinker *s, enum part part, const char *noun)
{
	u64 before = s->left.counts[part];

	remove_range(s, (struct cut){ .part = part, .end = before }, false);
	tell(s, noun, before, s->left.counts[part]);
}

bool shrink_begin(struct shrinker *s)
{
	return try_cut(s, (struct cut){ 0 });
}

/* Unwinders differ in how near the end of a dump they read, so twice what will do is kept. */
static void shorten_stacks(struct shrinker *s)
{
	const char *recording = replay_path(s->replay, STAGE_RECORDING);
	const char *whole = replay_path(s->replay, "whole.data");
	u64 before = s->left.longest_stack, size = SHORTEST_STACK;

	if (!before || link(recording, whole) < 0)
		return;
	while (2 * size < before && !is_late(s, PART_SAMPLE) &&
	       !try_cut(s, (struct cut){ .most_stack = size }))
		size *= 2;
	rename(whole, recording);
	unlink(whole);
	if (s->left.longest_stack < before && !try_cut(s, (struct cut){ .most_stack = 2 * size }))
		shrink_begin(s);
	tell(s, "bytes of each stack", before, s->left.longest_stack);
}

/* Most often the sample that differs is all it takes, and its time says which that is. */
static void try_only_that_sample(struct shrinker *s)
{
	const struct difference *d = s->replay->finding.difference;
	const struct fact *time = NULL;
	u64 before = s->left.counts[PART_SAMPLE];

	if (d && d->seen_item)
		time = item_fact(d->seen_item, "time", 0);
	if (d && d->expected_item && item_fact(d->expected_item, "time", 0))
		time = item_fact(d->expected_item, "time", 0);
	if (time && before > 1 && try_cut(s, (struct cut){ .time = time->number }))
		tell(s, "samples at that time", before, s->left.counts[PART_SAMPLE]);
}

void shrink_samples(struct shrinker *s)
{
	try_only_that_sample(s);
	remove_parts(s, PART_SAMPLE, "samples");
	shorten_stacks(s);
}

void shrink_context(struct shrinker *s)
{
	remove_parts(s, PART_TRACE_BUFFER, "buffers of trace");
	remove_parts(s, PART_SIDE_RECORD, "other records");
	remove_parts(s, PART_EVENT, "events");
	remove_parts(s, PART_FEATURE, "optional features");
	remove_parts(s, PART_BUILD_ID, "build ids");
}

void shrink_scrub(struct shrinker *s)
{
	remove_range(s, (struct cut){ .part = PART_NAME, .end = s->left.counts[PART_NAME] }, false);
	remove_parts(s, PART_MEMORY, "words of memory");
}
