/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What a recording says about its AUX areas, and where their bytes are. It does not change. */
#ifndef PERFPROOF_TRACE_AUX_H
#define PERFPROOF_TRACE_AUX_H

#include "data/reader.h"
#include "trace/history.h"

/* The types of AUXTRACE_INFO. */
enum { AUX_CS_ETM = 3, AUX_ARM_SPE = 4 };

/* An AUXTRACE record: bytes that the recorder copied out. They end with padding to 8 bytes. */
struct aux_buffer {
	u64 offset; /* in its AUX area, counted since the recording began */
	u64 size;
	u64 file_offset; /* of the bytes */
};

/* One AUX area. It is a CPU's, or if that is -1, a thread's. */
struct aux_queue {
	s32 cpu, tid;
	/* In the file's order; none if all its trace is missing. */
	ARRAY(struct aux_buffer) buffers;
};

/* An AUX record: what the hardware wrote between one start and the next stop. */
struct aux_run {
	struct sample_id id; /* its time is that of the stop */
	u64 offset, size, flags;
	u64 file_offset; /* of the record */
};

struct aux_hardware_id {
	s32 cpu;
	u64 value;
};

/* From the counter in a trace to the time of the other records. */
struct aux_clock {
	bool known;
	bool is_short;
	u64 shift, mult, zero, cycles, mask;
};

struct aux {
	const char *path; /* for messages */
	int fd;
	u32 type; /* and @info: from the AUXTRACE_INFO record; 0 if there is none */
	struct numbers info;
	ARRAY(struct aux_queue) queues;
	ARRAY(struct aux_run) runs; /* in time order */
	ARRAY(struct aux_hardware_id) hardware_ids;
	struct aux_clock clock;
	struct hash by_owner;
	struct arena arena;
};

/* Whether it is worth reading the whole recording beforehand. */
bool may_have_trace(const struct reader *reader);
/* Reads to the end, and fills @history too unless that is NULL. */
int aux_collect(struct aux *aux, struct reader *reader, struct history *history,
		struct pp_error *error);
void aux_free(struct aux *aux);

/* NULL for a snapshot or an empty run, if none of its area was copied out. */
const struct aux_queue *aux_queue_of(const struct aux *aux, const struct aux_run *run);
/* How many of the run's bytes are in none of its @queue's buffers. A snapshot may lack any: 0. */
u64 aux_missing(const struct aux_queue *queue, const struct aux_run *run);
/* Without the padding, or the end of a snapshot, that the next buffer covers again. */
u64 aux_own_size(const struct aux_queue *queue, const struct aux_buffer *buffer);
/* Any thread may. */
int aux_read(const struct aux *aux, u64 file_offset, void *to, size_t size, struct pp_error *error);

/* Nanoseconds; or the counter as it is, if the recording has no TIME_CONV. */
static inline u64 aux_time(const struct aux_clock *clock, u64 counter)
{
	if (!clock->known)
		return counter;
	if (clock->is_short)
		counter = clock->cycles + ((counter - clock->cycles) & clock->mask);
	return clock->zero + (counter >> clock->shift) * clock->mult +
	       ((counter & (BIT(clock->shift) - 1)) * clock->mult >> clock->shift);
}

#endif
