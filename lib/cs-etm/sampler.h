/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * From the events of one CPU's or thread's flow to instruction and branch samples.
 *
 * A branch becomes a sample only when the next range shows where it led. Where the flow breaks,
 * the last instruction ends the trace and the next begins it, so no branch bridges a gap.
 *
 * Times never go back, and are never estimated between timestamps. Where a trace or a thread
 * begins, the last timestamp says too little, so samples wait in their chunk for the next one.
 *
 * Losses are counted in the output's health. Memory that runs out is noted in its chunk.
 */
#ifndef PERFPROOF_CS_ETM_SAMPLER_H
#define PERFPROOF_CS_ETM_SAMPLER_H

#include "cs-etm/flow.h"
#include "cs-etm/pieces.h"
#include "cs-etm/privilege.h"

/* What the samplers of a recording share. */
struct sampling {
	const struct trace_setup *setup;
	const struct event *instructions, *branches; /* either may be NULL */
	u16 wanted_flags; /* a branch sample needs one of these */
	bool needs_branches; /* as samples, for call chains or for branch stacks */
	bool timeless;
};

enum thread_source { THREAD_NOT_TRACED, THREAD_IN_CONTEXT_ID, THREAD_IN_VMID };

/* An instruction that ran, and what it is as a branch. */
struct executed {
	u64 address;
	const struct moment *thread;
	u16 flags;
	u8 size, mode, instruction_set;
};

/* A zeroed one, with @sampling set, is ready. */
struct sampler {
	const struct sampling *sampling;
	struct trace_output *out;
	const struct piece *piece;
	enum thread_source thread_source;
	struct privilege privilege;

	struct trace_sample now; /* the time, the CPU and the thread */
	s32 tid;
	bool has_time; /* a timestamp has come since the piece began */
	bool waits_for_time; /* then for the chunk's samples from @first_undated on */
	size_t first_undated;

	struct executed last;
	bool running; /* the flow has not broken since @last */
	bool branching; /* @last was taken, and its target is still to come */
	bool lost; /* instructions are missing before the next */
	u64 since_sample; /* instructions */
	struct branch *recent; /* a ring, for branch stacks */
	size_t nr_recent;
};

/* Before and after each chunk. */
void sampler_open_chunk(struct sampler *sampler, struct trace_output *out);
void sampler_close_chunk(struct sampler *sampler);
/* Before the bytes of each piece, and after those of one that the next does not continue. */
void sampler_begin(struct sampler *sampler, const struct piece *piece);
void sampler_end(struct sampler *sampler);
/* For a struct flow_client. */
void sampler_event(void *sampler, const struct flow_event *event);
struct code_span sampler_code(void *sampler, u64 address);
void sampler_free(struct sampler *sampler);

#endif
