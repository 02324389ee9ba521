/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The hardware trace in a recording, as records like any other. */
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
