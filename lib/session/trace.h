/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * The hardware trace in a recording, as records like any other.
 *
 * A trace is written long after it ran. So the recording is first read to its end by a reader of
 * its own, for the places of the trace's bytes and the history of the threads. A damaged trace
 * fails nothing: what can be decoded is given, and trace_check_damage() tells of the rest.
 */
#ifndef PERFPROOF_SESSION_TRACE_H
#define PERFPROOF_SESSION_TRACE_H

#include "trace/calls.h"
#include "trace/merge.h"

struct item;

struct trace {
	const struct trace_decoder *decoder; /* NULL if there is no trace of a known kind */
	void *state;
	struct itrace itrace;
	struct trace_setup setup;
	struct reader *first_pass;
	struct aux aux;
	struct merge *merge; /* NULL if nothing is decoded */
	struct calls calls;
	/* As consumer.counts; it may be set until the first sample is asked for. */
	bool is_only_counted;
};

/* Adds the events of the trace's samples to @reader's header. Close it also when it fails. */
int trace_open(struct trace *trace, struct reader *reader, struct images *images,
	       const struct itrace *itrace, unsigned int jobs, struct pp_error *error);
void trace_close(struct trace *trace);

/* As merge_next(). It fills in a SAMPLE or an AUXTRACE_ERROR, whose arrays are made in @arena. */
int trace_next(struct trace *trace, u64 time, struct item *item, struct arena *arena,
	       struct pp_error *error);
/* As reader_check_damage(). */
int trace_check_damage(const struct trace *trace, struct pp_error *error);

#endif
