/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * A moving view of a file, a pipe or a decompressed stream. Its bytes lie in chunks, which stay for
 * as long as somebody holds them, so records are never copied. For one thread.
 */
#ifndef PERFPROOF_DATA_WINDOW_H
#define PERFPROOF_DATA_WINDOW_H

#include "data/damage.h"

struct chunk {
	u8 *data;
	size_t size;
	size_t holders;
	bool mapped;
	struct chunk_usage *usage;
};

/* The bytes in all the chunks of a reader. */
struct chunk_usage {
	size_t mapped, allocated;
};

static inline struct chunk *chunk_hold(struct chunk *chunk)
{
	chunk->holders++;
	return chunk;
}

void chunk_release(struct chunk *chunk);

struct window {
	struct chunk *chunk;
	size_t next, end; /* in the chunk */
	u64 offset; /* of @next, in the input */
	struct chunk_usage *usage;
	const char *path;
	int fd;
	bool mappable;
	u64 limit; /* the offset at which a mappable input ends */
};

static inline size_t window_size(const struct window *w)
{
	return w->end - w->next;
}

static inline struct bytes window_bytes(const struct window *w)
{
	return (struct bytes){ w->chunk ? w->chunk->data + w->next : NULL, window_size(w) };
}

static inline void window_advance(struct window *w, size_t size)
{
	w->next += size;
	w->offset += size;
}

/* Reads from the input until @size bytes are in view, or it ends. */
int window_fill(struct window *w, u64 size, struct pp_error *error);
/* Makes it mappable, as a temporary file: @taken, which is all before the view, and the rest. */
int window_store(struct window *w, struct bytes taken, struct pp_error *error);
/* At its start: a compressed file is replaced by what it holds, even if it is cut short. */
int window_unpack(struct window *w, struct damage *damage, struct pp_error *error);
/* For a mappable input: the view is to run from @offset to @limit. */
void window_seek(struct window *w, u64 offset, u64 limit);
/* For a window that its owner fills: makes sure that the chunk has room after @end. */
int window_make_room(struct window *w, struct pp_error *error);
void window_close(struct window *w);

#endif
