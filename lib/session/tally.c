// SPDX-License-Identifier: LGPL-2.1-or-later
#include "session/tally.h"

#include "base/memo.h"

/* So that a loop of a few instructions does not keep the other streams waiting. */
enum { MOST_DECODED_CHUNKS = 64 };

struct tally {
	struct trace_chunk *all;
	MEMO(size_t, CHUNK_SAMPLES) indexes; /* in @all, of recent samples */
};

static bool is_repeat(const struct trace_sample *a, const struct trace_sample *b)
{
	return a->event == b->event && a->cpu == b->cpu && a->mode == b->mode && !a->detail &&
	       !b->detail && a->repeats < UINT32_MAX;
}

static void add(struct tally *tally, const struct trace_sample *sample)
{
	struct trace_chunk *all = tally->all;
	/* One instruction can give a sample of each event, and those must not share a slot. */
	u64 place = sample->ip ^ (u64)(uintptr_t)sample->event << 32;
	size_t *index;

	if (memo_lookup(&tally->indexes, sample->thread, place, &index) &&
	    is_repeat(&all->samples.at[*index], sample)) {
		all->samples.at[*index].repeats++;
		return;
	}
	*index = all->samples.count;
	all->out_of_memory |= !array_add(&all->samples, *sample);
}

int tally_decode(trace_decode_fn *decode, void *state, size_t stream, struct trace_output *out,
		 struct pp_error *error)
{
	struct trace_chunk *all = out->chunk, fresh = { .arena = all->arena };
	struct trace_output to_fresh = *out;
	struct tally tally = { .all = all };
	int result = 1;

	to_fresh.chunk = &fresh;
	for (int i = 0; i < MOST_DECODED_CHUNKS && result > 0; i++) {
		fresh.samples.count = 0;
		result = decode(state, stream, &to_fresh, error);
		all->out_of_memory |= fresh.out_of_memory;
		for (size_t at = 0; at < fresh.samples.count && !all->out_of_memory; at++)
			add(&tally, &fresh.samples.at[at]);
		if (all->out_of_memory || all->samples.count >= CHUNK_SAMPLES)
			break;
	}
	/* The details of the samples are in there. */
	all->arena = fresh.arena;
	array_free(&fresh.samples);
	return result;
}
