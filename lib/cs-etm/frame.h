/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* CoreSight's formatter, which weaves the trace of several sources into frames of 16 bytes. */
#ifndef PERFPROOF_CS_ETM_FRAME_H
#define PERFPROOF_CS_ETM_FRAME_H

#include "base/text.h"

enum { FRAME_SIZE = 16, FIRST_RESERVED_ID = 0x70, NR_TRACE_IDS = 128 };

/* The id 0 pads. */
static inline bool is_source_id(unsigned int id)
{
	return id && id < FIRST_RESERVED_ID;
}

/* A frame's bytes, in runs that each belong to one id. */
struct frame_content {
	u8 data[FRAME_SIZE];
	struct frame_run {
		u8 id, start, size;
	} runs[FRAME_SIZE / 2 + 1];
	size_t nr_runs;
};

/*
 * *@id is the source that the frame before left off with; 0 at the start. False for the barrier
 * that the kernel writes where a sink's buffer has wrapped and trace is lost.
 */
bool frame_read(const u8 frame[FRAME_SIZE], u8 *id, struct frame_content *content);

/* A zeroed formatter is empty. */
struct formatter {
	struct text bytes, ids; /* the source of each byte */
};

void formatter_add(struct formatter *formatter, u8 id, struct bytes bytes);
/* Appends the frames, of which the last is padded, and empties the formatter. */
void formatter_flush(struct formatter *formatter, struct text *out);
void formatter_free(struct formatter *formatter);

#endif
