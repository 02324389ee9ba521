/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * Decodes the streams of a trace on several threads, and gives their samples in time order. Of
 * equal times, the stream with the lower number comes first, so the order never depends on the
 * threads. Nothing is decoded before the first sample is asked for. One thread at a time may ask.
 */
#ifndef PERFPROOF_TRACE_MERGE_H
#define PERFPROOF_TRACE_MERGE_H

#include "trace/decoder.h"

struct merge;

/* NULL when memory has run out. */
struct merge *merge_start(trace_decode_fn *decode, void *state, const struct trace_setup *setup,
			  size_t nr_streams, unsigned int jobs);
void merge_stop(struct merge *merge);

/*
 * 1 and the next sample, which lasts until the next call; 0 if there is none before @time, which
 * is UINT64_MAX for all that are left; -1 if decoding failed.
 */
int merge_next(struct merge *merge, u64 time, const struct trace_sample **sample,
	       struct pp_error *error);
/* After the last sample. NULL beyond the last stream. */
const struct trace_health *merge_health(const struct merge *merge, size_t stream);

#endif
