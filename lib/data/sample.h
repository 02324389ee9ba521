/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The SAMPLE record, and the sample id that ends the kernel's other records. */
#ifndef PERFPROOF_DATA_SAMPLE_H
#define PERFPROOF_DATA_SAMPLE_H

#include "data/attr.h"

/* Where and when a record arose. What the event does not sample is -1 (pid, tid, cpu) or 0. */
struct sample_id {
	s32 pid, tid;
	u64 time, id, stream_id;
	s32 cpu;
};

struct counter {
	u64 value, id, lost;
};

struct counters {
	u64 time_enabled, time_running;
	struct counter *at;
	u64 count;
};

struct branch {
	u64 from, to;
	u64 flags; /* as branch_flags numbers them, whatever the file's order */
	u64 counters;
};

enum branch_flag {
	BRANCH_MISPRED,
	BRANCH_PREDICTED,
	BRANCH_IN_TX,
	BRANCH_ABORT,
	BRANCH_CYCLES,
	BRANCH_TYPE,
	BRANCH_SPEC,
	BRANCH_NEW_TYPE,
	BRANCH_PRIV,
	BRANCH_NOT_TAKEN, /* perf's own, for stacks made from a trace; the kernel never sets it */
	BRANCH_RESERVED,
};

unsigned int branch_flag(const struct branch *branch, enum branch_flag flag);
void branch_set_flag(struct branch *branch, enum branch_flag flag, unsigned int value);

struct registers {
	u64 abi;
	struct numbers values; /* one for each bit of the event's mask, from the lowest */
	struct simd {
		u64 vectors, vector_qwords, predicates, predicate_qwords;
		struct numbers data;
	} * simd;
};

/* The register that perf numbers @bit. False if it was not sampled. */
bool registers_get(const struct registers *registers, u64 mask, unsigned int bit, u64 *value);

struct sample {
	u64 ip, addr, period;
	struct counters read;
	struct numbers callchain;
	struct bytes raw;
	struct {
		u64 hw_index;
		struct branch *at;
		u64 count;
	} branches;
	struct registers user_regs, intr_regs;
	struct bytes stack; /* the target's memory from its stack pointer up */
	u64 stack_used; /* how much of it the kernel filled */
	u64 weight, data_src, transaction, phys_addr, cgroup, data_page_size, code_page_size;
	struct bytes aux;
};

void sample_codec(struct codec *c, const struct attr *attr, struct sample_id *id,
		  struct sample *sample);
/*
 * How many bytes of @body sample_codec() would read, or 0 if they are not all there. It looks only
 * at the counts, so that every sample can be measured before it is sorted.
 */
size_t sample_size(const struct attr *attr, struct cursor body);
void counters_codec(struct codec *c, u64 read_format, struct counters *counters);

/* 0 if the event's records have no sample id. */
size_t sample_id_size(const struct attr *attr);
void sample_id_codec(struct codec *c, const struct attr *attr, struct sample_id *id);

/*
 * Where SAMPLE_TIME, or the id (SAMPLE_ID stands for SAMPLE_IDENTIFIER too), is in the body of a
 * kernel record of @size bytes. -1 if it is not there.
 */
long sample_field_offset(const struct attr *attr, u64 field, u32 record_type, size_t size);

/*
 * With "--call-graph fp,defer" a chain's user half comes in a record of its own, as the thread
 * leaves the kernel. The chain then ends with a marker and a cookie, which that record repeats.
 */
static inline bool chain_is_deferred(const struct numbers *chain)
{
	return chain->count >= 2 && chain->at[chain->count - 2] == CONTEXT_USER_DEFERRED;
}

/* The first of the three latencies, or all of a plain weight. */
static inline u64 sample_weight(const struct attr *attr, const struct sample *sample)
{
	return attr->sample_type & SAMPLE_WEIGHT_STRUCT ? (u32)sample->weight : sample->weight;
}

/* union perf_sample_weight has two 16-bit latencies above that. A plain weight has neither. */
enum { SECOND_WEIGHT_SHIFT = 32, THIRD_WEIGHT_SHIFT = 48 };

static inline u16 sample_second_weight(const struct attr *attr, const struct sample *sample)
{
	return attr->sample_type & SAMPLE_WEIGHT_STRUCT ?
		       (u16)(sample->weight >> SECOND_WEIGHT_SHIFT) :
		       0;
}

static inline u16 sample_third_weight(const struct attr *attr, const struct sample *sample)
{
	return attr->sample_type & SAMPLE_WEIGHT_STRUCT ?
		       (u16)(sample->weight >> THIRD_WEIGHT_SHIFT) :
		       0;
}

#endif
