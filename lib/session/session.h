/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * A recording with the files that it names, and the threads that work through it.
 *
 * A command opens a session and gives session_run() a consumer. Records are read in time order into
 * batches (batch.h); the consumer accepts or drops each item, works on whole batches on any thread,
 * and finishes them in order. A session is read once.
 *
 * Opening fails if the input is no recording, if an option names what cannot be used, or if a trace
 * cannot be decoded at all. Binaries that are missing, and damage among the records, fail nothing:
 * they are told at the end.
 */
#ifndef PERFPROOF_SESSION_SESSION_H
#define PERFPROOF_SESSION_SESSION_H

#include "session/batch.h"
#include "session/resolver.h"

enum { DEFAULT_MAX_STACK = 127, LARGEST_MAX_STACK = 1 << 20, MOST_JOBS = 256, PROGRESS_DONE = 101 };

struct session_options {
	const char *input;
	struct images_options images;
	const char *unwinder; /* NULL for the default */
	unsigned int jobs; /* 0 for one on each CPU */
	size_t max_stack; /* 0 for the default */
	bool inlines;
	struct itrace itrace;
};

struct session {
	struct reader *reader;
	const struct header *header;
	struct images *images;
	const struct search *search;
	struct resolver_options resolving;
	unsigned int jobs;
	struct batcher batcher;
	bool uses_counts; /* the command shows those of "perf stat record", so they are no loss */
	void (*progress)(int percent); /* called after each batch; or NULL */
};

/*
 * The result does not depend on the number of jobs. accept() and finish() each run on one thread at
 * a time, in the records' order, but they may run at the same time as each other.
 */
struct consumer {
	void *context;
	accept_fn *accept;
	/* On any thread. It may use the batch's arena and text. False when memory has run out. */
	bool (*work)(void *context, struct batch *batch, struct resolver *resolver);
	int (*finish)(void *context, struct batch *batch, struct pp_error *error);
	bool raw_samples; /* as in struct batcher */
	bool counts; /* it looks only at the event, thread, CPU and ip, and heeds traced.repeats */
};

struct session *session_open(const struct session_options *options, struct pp_error *error);
void session_close(struct session *session);

/* Reads to the end. Damage does not fail it; ask session_check_damage() afterwards. */
int session_run(struct session *session, const struct consumer *consumer, struct pp_error *error);

/* As reader_check_damage(), and for the trace too. */
int session_check_damage(const struct session *session, struct pp_error *error);

static inline const struct trace *session_trace(const struct session *session)
{
	return &session->batcher.trace;
}

/* The recorded machine's sizeof(long). */
unsigned int session_word_size(const struct session *session);

#endif
