// SPDX-License-Identifier: LGPL-2.1-or-later
#include "trace/merge.h"

#include "base/workers.h"

/*
 * Shared among the streams. CPUs take turns for long stretches, and the decoder of one that waits
 * for its turn can work only as far ahead as its chunk is long.
 */
enum { SAMPLES_AHEAD = 1 << 17 };

/* One stream. While one of its chunks is being read, a worker fills the other. */
struct decoded_stream {
	struct trace_chunk chunks[2], *reading, *filling;
	size_t next; /* in @reading */
	bool given; /* a worker has it */
	bool ended; /* @reading is its last chunk */
	int result; /* and @error: of the last filling */
	struct pp_error error;
	struct trace_health health;
};

struct merge {
	trace_decode_fn *decode;
	void *state;
	const struct trace_setup *setup;
	struct workers *workers;
	bool started;
	bool taken; /* the first stream's next sample has been given out */
	struct decoded_stream *
		*heap; /* of the @nr_waiting that have samples, by the time of the next */
	size_t nr_streams, nr_waiting, chunk_samples;
	struct decoded_stream streams[];
};

static void fill(void *context, void *job)
{
	struct merge *m = context;
	struct decoded_stream *stream = job;
	/* A copy, so that the reader's thread and this one do not write to one cache line. */
	struct trace_chunk chunk = *stream->filling;
	struct trace_output out = {
		.setup = m->setup,
		.chunk = &chunk,
		.health = &stream->health,
		.enough = m->chunk_samples,
	};

	arena_reset(&chunk.arena);
	chunk.samples.count = 0;
	stream->result = m->decode(m->state, (size_t)(stream - m->streams), &out, &stream->error);
	if (chunk.out_of_memory)
		stream->result = fail_memory(&stream->error);
	*stream->filling = chunk;
}

struct merge *merge_start(trace_decode_fn *decode, void *state, const struct trace_setup *setup,
			  size_t nr_streams, unsigned int jobs)
{
	struct merge *m = calloc(1, sizeof(*m) + nr_streams * sizeof(m->streams[0]));

	if (!m)
		return NULL;
	*m = (struct merge){
		.decode = decode,
		.state = state,
		.setup = setup,
		.nr_streams = nr_streams,
		.chunk_samples = CHUNK_SAMPLES,
	};
	if (jobs > 1 && nr_streams > 1)
		m->chunk_samples = MAX(SAMPLES_AHEAD / nr_streams, CHUNK_SAMPLES);
	m->heap = calloc(nr_streams + 1, sizeof(*m->heap));
	m->workers = workers_start(jobs, nr_streams + 1, fill, m);
	if (m->heap && m->workers)
		return m;
	merge_stop(m);
	return NULL;
}

void merge_stop(struct merge *m)
{
	if (!m)
		return;
	while (m->workers && workers_take(m->workers))
		continue;
	workers_stop(m->workers);
	for (size_t i = 0; i < m->nr_streams * 2; i++) {
		array_free(&m->streams[i / 2].chunks[i % 2].samples);
		arena_free(&m->streams[i / 2].chunks[i % 2].arena);
	}
	free(m->heap);
	free(m);
}

static void give(struct merge *m, struct decoded_stream *stream)
{
	stream->given = true;
	workers_give(m->workers, stream);
}

/* 1 if the stream has another sample. */
static int refill(struct merge *m, struct decoded_stream *stream, struct pp_error *error)
{
	while (stream->next == stream->reading->samples.count) {
		struct trace_chunk *filled = stream->filling;

		if (stream->ended)
			return 0;
		while (stream->given)
			((struct decoded_stream *)workers_take(m->workers))->given = false;
		if (stream->result < 0) {
			*error = stream->error;
			return -1;
		}
		stream->filling = stream->reading;
		stream->reading = filled;
		stream->next = 0;
		stream->ended = !stream->result;
		if (!stream->ended)
			give(m, stream);
	}
	return 1;
}

static const struct trace_sample *head(const struct decoded_stream *stream)
{
	return &stream->reading->samples.at[stream->next];
}

static bool precedes(const struct decoded_stream *a, const struct decoded_stream *b)
{
	return head(a)->time != head(b)->time ? head(a)->time < head(b)->time : a < b;
}

static void sift_down(struct merge *m, size_t i)
{
	for (size_t child; (child = 2 * i + 1) < m->nr_waiting; i = child) {
		struct decoded_stream *stream = m->heap[i];

		child += child + 1 < m->nr_waiting && precedes(m->heap[child + 1], m->heap[child]);
		if (precedes(stream, m->heap[child]))
			return;
		m->heap[i] = m->heap[child];
		m->heap[child] = stream;
	}
}

static int start(struct merge *m, struct pp_error *error)
{
	m->started = true;
	for (struct decoded_stream *stream = m->streams; stream < m->streams + m->nr_streams;
	     stream++) {
		stream->reading = &stream->chunks[0];
		stream->filling = &stream->chunks[1];
		give(m, stream);
	}
	for (struct decoded_stream *stream = m->streams; stream < m->streams + m->nr_streams;
	     stream++) {
		int result = refill(m, stream, error);

		if (result < 0)
			return -1;
		if (result)
			m->heap[m->nr_waiting++] = stream;
	}
	for (size_t i = m->nr_waiting; i--;)
		sift_down(m, i);
	return 0;
}

int merge_next(struct merge *m, u64 time, const struct trace_sample **sample,
	       struct pp_error *error)
{
	if (!m->started && start(m, error) < 0)
		return -1;
	if (m->taken) {
		int result;

		m->taken = false;
		m->heap[0]->next++;
		result = refill(m, m->heap[0], error);
		if (result < 0)
			return -1;
		if (!result)
			m->heap[0] = m->heap[--m->nr_waiting];
		sift_down(m, 0);
	}
	if (!m->nr_waiting)
		return 0;
	*sample = head(m->heap[0]);
	m->taken = time == UINT64_MAX || ((*sample)->time && (*sample)->time < time);
	return m->taken;
}

const struct trace_health *merge_health(const struct merge *m, size_t stream)
{
	if (!m || !m->started || m->nr_waiting || stream >= m->nr_streams)
		return NULL;
	return &m->streams[stream].health;
}
