/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What a decoder of one kind of trace is given, and what it makes. */
#ifndef PERFPROOF_TRACE_DECODER_H
#define PERFPROOF_TRACE_DECODER_H

#include "data/reader.h"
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
	TRACE_BEGIN = 1 << 8,
	TRACE_END = 1 << 9,
	TRACE_IN_TRANSACTION = 1 << 10,
	/* perf has higher numbers for these two. */
	TRACE_MISPREDICTED = 1 << 13,
	TRACE_NOT_TAKEN = 1 << 14,
	/* Not perf's: instructions are missing before this sample. */
	TRACE_AFTER_LOSS = 1 << 15,
};

/* A branch is a sample if it has one of these flags. */
static inline u16 trace_wanted_flags(const struct itrace *itrace)
{
	u16 calls = itrace->calls ? TRACE_CALL : 0, returns = itrace->returns ? TRACE_RETURN : 0;

	return calls || returns ? calls | returns : TRACE_BRANCH;
}

enum instruction_set { ISA_UNKNOWN, ISA_A64, ISA_A32, ISA_T32, NR_INSTRUCTION_SETS };

/* By the upper byte of its first halfword. */
static inline unsigned int thumb_instruction_size(struct bytes code)
{
	enum { FIRST_WIDE = 0xe8 };

	return code.size >= 2 && code.data[1] >= FIRST_WIDE ? 4 : 2;
}

/* The codes of an AUXTRACE_ERROR record, as perf's Intel PT decoder numbers them. */
enum trace_error {
	TRACE_ERROR_BAD_PACKET = 3,
	TRACE_ERROR_NO_CODE = 5,
	TRACE_ERROR_OVERFLOW = 7,
	TRACE_ERROR_LOST = 8,
};

/* What few samples have. It lies in the arena of their chunk. */
struct trace_detail {
	struct branch *branches; /* the newest first */
	u32 nr_branches;
	struct bytes decoded; /* the decoder's own account of it */
	enum trace_error error; /* and @message, if it is not a sample */
	const char *message;
};

struct trace_sample {
	u64 time; /* for the order, even if the event has no times; 0 if there is none */
	u64 ip, addr, data_src, phys_addr;
	/* From trace_event(). NULL for an error, and for a branch that only call chains need. */
	const struct event *event;
	const struct moment *thread;
	const struct trace_detail *detail; /* or NULL */
	s32 cpu;
	u32 repeats; /* how many more like it it stands for. Decoders leave it 0 */
	u16 weight;
	u16 flags;
	u8 mode; /* enum cpu_mode */
	u8 instruction_set;
	u8 size; /* of a call instruction */
};

/* The least that is worth handing from one thread to another. */
enum { CHUNK_SAMPLES = 2048 };

struct trace_chunk {
	ARRAY(struct trace_sample) samples; /* in the order in which they happened */
	struct arena arena;
	bool out_of_memory;
};

/* What is worth telling the user at the end. Each stream has its own. */
struct trace_health {
	s32 cpu, tid; /* of the stream; either may be -1 */
	u64 bytes, decoded; /* instructions or records */
	u64 gaps, overflows, collisions, truncated, unknown_packets, without_code;
	u64 damaged; /* not 0 makes the exit status 3 */
	/* Each with the CPU and the byte. */
	struct pp_error first_damage, first_loss, first_without_code;
};

static inline u64 trace_losses(const struct trace_health *health)
{
	return health->gaps + health->overflows + health->collisions + health->truncated;
}

struct trace_setup {
	const struct header *header;
	const struct aux *aux;
	struct history *history;
	const struct itrace *itrace;
	struct reader *reader; /* only for trace_event() */
};

/* What decode() works on. */
struct trace_output {
	const struct trace_setup *setup;
	struct trace_chunk *chunk;
	struct trace_health *health;
	size_t enough; /* the chunk ends soon after it has so many samples: memory stays flat */
};

/* The recorded event of this PMU, or else the first. */
const struct event *traced_event(const struct trace_setup *setup, u64 pmu_type);
/*
 * Adds a hardware event for samples to belong to; without a name it is named as perf names one.
 * @fields says what "script" can print. NULL when memory has run out. Only while opening.
 */
const struct event *trace_event(const struct trace_setup *setup, const struct event *traced,
				const char *name, u64 config, u64 period, u64 fields);

/*
 * Appends a sample of @thread for the caller to fill in. NULL when memory has run out, now or when
 * the thread was looked for; that is then noted in the chunk.
 */
static inline struct trace_sample *trace_extend(struct trace_output *out,
						const struct moment *thread)
{
	struct trace_sample *sample = thread ? array_extend(&out->chunk->samples) : NULL;

	if (!sample)
		out->chunk->out_of_memory = true;
	return sample;
}

/* NULL when memory has run out, which is then noted in the chunk. */
void *trace_allocate(struct trace_output *out, size_t size);
/*
 * Keeps the first problem of each kind, and adds an error sample if those are wanted. @where is
 * the time, the CPU, the thread and the ip. The caller counts it.
 */
void trace_problem(struct trace_output *out, const struct trace_sample *where,
		   enum trace_error code, u64 file_offset, const char *what);
/*
 * Counts and tells that the file lacks @size bytes, which the AUX record at @file_offset announced.
 */
void trace_missing(struct trace_output *out, const struct trace_sample *where, u64 file_offset,
		   u64 size);

/*
 * Appends the stream's next samples to an empty chunk: 1 if more may follow, 0 at its end, -1 if it
 * cannot go on. It runs on any thread, but on one at a time for each stream. A damaged trace is no
 * failure, but a trace_problem().
 */
typedef int trace_decode_fn(void *state, size_t stream, struct trace_output *out,
			    struct pp_error *error);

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
	trace_decode_fn *decode;
	/* For "report -D": what an AUXTRACE_INFO or AUXTRACE record at @file_offset holds. */
	void (*dump)(void *state, const struct record *record, u64 file_offset, struct text *out);
};

#endif
