/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The output of "script", parsed. Padding is dropped, as it differs between versions of perf. */
#ifndef PERFPROOF_HARNESS_SAMPLES_H
#define PERFPROOF_HARNESS_SAMPLES_H

#include "base/hash.h"
#include "util/words.h"

struct printed_frame {
	u64 address; /* perf 6.1 prints an offset in the file, so only its place in a page is sure
		      */
	const char *symbol; /* NULL for "[unknown]" */
	u64 offset;
	bool has_offset, inlined;
	const char *image; /* the path's last part; "" if it was not printed */
};

struct printed_sample {
	const char *heading; /* its first line, with single spaces */
	const char *time; /* "8.913204", or "" */
	struct printed_frame *frames;
	size_t nr_frames;
	const char *reason; /* for the end of its stack, or NULL */
	bool claimed;
	struct printed_sample *same_time; /* the next */
};

struct printed_samples {
	ARRAY(struct printed_sample) all;
	struct hash by_time;
};

void samples_parse(struct printed_samples *samples, const char *output, struct arena *arena);
void samples_free(struct printed_samples *samples);

/* The first sample at @time that is not claimed yet, which now is; or NULL. */
struct printed_sample *samples_claim(struct printed_samples *samples, const char *time);

/* Whether the first line has that thread id, alone or after a pid. */
bool sample_is_of(const struct printed_sample *sample, const char *tid);

static inline bool same_place_in_page(u64 a, u64 b)
{
	return !((a ^ b) & 0xfff);
}

/* "main+0x20", or "libc.so.6@743" for a frame without a name. */
void frame_print(struct text *out, const struct printed_frame *frame);
/* A line of them. */
const char *frames_describe(const struct printed_frame *frames, size_t count, struct arena *arena);

#endif
