/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What a decoder of one kind of trace is given, and what it makes. */
#ifndef PERFPROOF_TRACE_DECODER_H
#define PERFPROOF_TRACE_DECODER_H

#include "trace/aux.h"
#include "trace/history.h"
#include "trace/itrace.h"

/* The numbers of perf's PERF_IP_FLAG_*, which "script -F flags" spells. */
enum trace_flags {
	TRACE_BRANCH = 1 << 0,
	TRACE_CALL = 1 << 1,
	TRACE_RETURN = 1 << 2,
	TRACE_CONDITIONAL = 1 << 3,
	TRACE_SYSCALL = 1 << 4,
	TRACE_ASYNC = 1 << 5,
	TRACE_INTERRUPT = 1 << 6,
	TRACE_TX_ABORT = 1 << 7,
	TRACE_BEGIN = 1 << 8,
	TRACE_END = 1 << 9,
	TRACE_IN_TX = 1 << 10,
	TRACE_BRANCH_MISS = 1 << 15,
};

enum instruction_set { ISA_UNKNOWN, ISA_A64, ISA_A32, ISA_T32 };

/* The codes of an AUXTRACE_ERROR record, as perf's Intel PT decoder numbers them. */
enum trace_error {
	TRACE_ERROR_BAD_PACKET = 3,
	TRACE_ERROR_NO_CODE = 5,
	TRACE_ERROR_MISMATCH = 6,
	TRACE_ERROR_OVERFLOW = 7,
	TRACE_ERROR_LOST = 8,
};

/* What few samples have. It may be shared by several, and lies in the arena of their chunk. */
struct trace_detail {
	u64 weight, data_src, phys_addr;
	struct numbers callchain;
	struct branch *branches; /* the newest first */
	u32 nr_branches;
	const void *decoded; /* the decoder's own account of it */
	enum trace_error error; /* and @message, if it is not a sample */
	const char *message;
};

struct trace_sample {
	u64 time; /* 0 if there is none */
	u64 ip, addr, period;
	const struct event *event; /* from trace_event(); NULL for an error */
	const struct moment *thread;
	const struct trace_detail *detail; /* or NULL */
	s32 cpu;
	u16 flags;
	u8 mode; /* enum cpu_mode */
	u8 instruction_set;
};

/* Decoders end a chunk soon after it has this many samples, so that memory stays flat. */
enum { CHUNK_SAMPLES = 4096 };

struct trace_chunk {
	ARRAY(struct trace_sample) samples; /* in the order in which they happened */
	struct arena arena;
};

/* What is worth telling the user at the end. Each stream has its own. */
struct trace_health {
	s32 cpu, tid; /* of the stream; either may be -1 */
	u64 bytes, decoded; /* instructions or records */
	u64 gaps, overflows, collisions, truncated, unknown_packets, without_code;
	u64 damaged; /* not 0 makes the exit status 3 */
	struct pp_error first_damage, first_without_code; /* with the CPU and the byte */
};

struct trace_setup {
	const struct header *header;
	const struct aux *aux;
	struct history *history;
	const struct itrace *itrace;
	struct reader *reader; /* only for trace_event() */
};

/*
 * Adds an event for samples to belong to. @attr needs a type, a config, a period and a sample_type,
 * which says what "script" can print. NULL when memory has run out. Only while opening.
 */
const struct event *trace_event(const struct trace_setup *setup, const char *name,
				const struct attr *attr);

/*
 * A trace is some streams, which are decoded independently and at the same time, and merged by
 * their samples' times. Of streams without times, one follows the other.
 */
struct trace_decoder {
	u32 type; /* of the AUXTRACE_INFO record */
	const char *name;
	const char *unit; /* what trace_health.decoded counts */

	/* @setup lasts until close(). Gives NULL, with an error, if nothing can be decoded. */
	void *(*open)(const struct trace_setup *setup, size_t *nr_streams, struct pp_error *error);
	void (*close)(void *state);
	/*
	 * Appends the stream's next samples to an empty chunk: 1 if more may follow, 0 at its end,
	 * -1 if it cannot go on. It runs on any thread, but on one at a time for each stream. A
	 * damaged trace is no failure: it is counted, and gives an error sample if those are
	 * wanted.
	 */
	int (*decode)(void *state, size_t stream, struct trace_chunk *chunk,
		      struct trace_health *health, struct pp_error *error);
	/* For "report -D", which does not open the decoder: what an AUXTRACE_INFO or AUXTRACE
	 * holds. */
	void (*dump)(const struct header *header, const struct aux *aux,
		     const struct record *record, struct text *out);
};

#endif
