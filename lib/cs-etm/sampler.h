/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* From what one CPU or thread executed to instruction and branch samples. */
#ifndef PERFPROOF_CS_ETM_SAMPLER_H
#define PERFPROOF_CS_ETM_SAMPLER_H

#include "cs-etm/flow.h"
#include "cs-etm/pieces.h"

/* What the samplers of a recording share. */
struct sampling {
	const struct trace_setup *setup;
	const struct event *instructions, *branches; /* either may be NULL */
	u16 wanted_flags; /* a branch sample needs one of these */
	bool timeless;
};

enum thread_source { THREAD_NOT_TRACED, THREAD_IN_CONTEXT_ID, THREAD_IN_VMID };

/* A zeroed one, with @sampling set, is ready. @out is set before each call. */
struct sampler {
	const struct sampling *sampling;
	struct trace_output *out;
	const struct piece *piece;
	enum thread_source thread_source;

	struct trace_sample now; /* the time, the CPU and the thread */
	s32 tid;
	int level; /* of exception, or -1 */
	bool kernel_at_el2; /* then EL1 is a guest */
	bool kernel_is_thumb;
	bool in_guest; /* whose code is not at hand */
	bool has_time; /* a timestamp has come since the piece began */
	size_t undated; /* one more than the first sample that waits for a timestamp, or 0 */

	struct trace_sample last; /* the last instruction, and its flags as a branch */
	bool running, branching, lost;
	u64 since_sample;
	struct branch *recent; /* a ring, for branch stacks */
	size_t nr_recent;
};

/* Before and after the bytes of a piece. */
void sampler_begin(struct sampler *sampler, const struct piece *piece);
void sampler_end(struct sampler *sampler);
/* For a struct flow_client. */
void sampler_event(void *sampler, const struct flow_event *event);
struct code_span sampler_code(void *sampler, u64 address);
void sampler_free(struct sampler *sampler);

#endif
