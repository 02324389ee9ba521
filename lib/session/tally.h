/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * A stage between a trace's decoder and the merge, for a consumer that only counts. Samples with
 * the same event, thread, CPU, mode and ip become one, whose repeats tell of the others. That is
 * done on the decoding threads, so the later stages, which take turns, see far fewer samples.
 *
 * The counts add up to the same, but which samples are joined is not defined. Times, addresses,
 * weights and flags are those of the first. A sample with a detail is never joined.
 */
#ifndef PERFPROOF_SESSION_TALLY_H
#define PERFPROOF_SESSION_TALLY_H

#include "trace/decoder.h"

/* As @decode, which it calls as often as it takes to fill the chunk. */
int tally_decode(trace_decode_fn *decode, void *state, size_t stream, struct trace_output *out,
		 struct pp_error *error);

#endif
