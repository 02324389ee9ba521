/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What a recording says about its AUX areas, and where their bytes are. It does not change. */
#ifndef PERFPROOF_TRACE_AUX_H
#define PERFPROOF_TRACE_AUX_H

#include "data/reader.h"

/* The flags of an AUX record. */
enum {
	AUX_TRUNCATED = 1 << 0,
	AUX_OVERWRITE = 1 << 1,
	AUX_PARTIAL = 1 << 2,
	AUX_COLLISION = 1 << 3,
	AUX_FORMAT_MASK = 0xff00,
};

/* An AUXTRACE record: bytes that the recorder copied out. They end with padding to 8 bytes. */
struct aux_buffer {
	u64 offset; /* in its AUX area, counted since the recording began */
	u64 size;
	u64 file_offset; /* of the bytes */
	u64 reference;
};

/* One AUX area. It is a CPU's, or if that is -1, a thread's. */
struct aux_queue {
	u32 index;
	s32 cpu, tid;
	ARRAY(struct aux_buffer) buffers; /* in the file's order */
};

/* An AUX record: what the hardware wrote between one start and the next stop. */
struct aux_run {
	struct sample_id id; /* its time is that of the stop */
	const struct event *event;
	u64 offset, size, flags;
};

struct aux_hardware_id {
	struct sample_id id;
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
	bool has_info;
	u32 type; /* and @info: from the AUXTRACE_INFO record */
	struct numbers info;
	ARRAY(struct aux_queue) queues;
	ARRAY(struct aux_run) runs; /* in time order */
	ARRAY(struct aux_hardware_id) hardware_ids;
	struct aux_clock clock;
	struct hash by_index;
	struct arena arena;
};

/* For each record, in time order. False when memory has run out. */
bool aux_add(struct aux *aux, const struct record *record, const struct raw_record *raw);
void aux_free(struct aux *aux);

/* Copies @size bytes, from @start bytes into the buffer. Any thread may. */
int aux_read(const struct aux *aux, const struct aux_buffer *buffer, u64 start, void *to,
	     size_t size, struct pp_error *error);

/* Nanoseconds; or the counter as it is, if the recording has no TIME_CONV. */
u64 aux_time(const struct aux_clock *clock, u64 counter);

#endif
