/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * A moving view of a file, a pipe or a decompressed stream. Its bytes lie in chunks, which stay for
 * as long as somebody holds them, so records are never copied. For one thread.
 *
 * A regular file is mapped, and the view can be moved anywhere in it. Anything else is read from
 * front to back, and so is a compressed file, which is unpacked on the way and never stored.
 */
#ifndef PERFPROOF_DATA_WINDOW_H
#define PERFPROOF_DATA_WINDOW_H

#include "base/unpacker.h"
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
/*
 * A chunk of just these bytes, so that a long wait need not keep a large one. NULL without memory.
 */
struct chunk *chunk_copy(struct chunk_usage *usage, struct bytes bytes);

struct window {
	struct chunk *chunk;
	size_t next, end; /* in the chunk */
	u64 offset; /* of @next, in the input */
	struct chunk_usage *usage;
	const char *path;
	int fd;
	bool mappable;
	u64 limit; /* the offset at which a mappable or a compressed input ends */
	struct unpacker *unpacker; /* of a compressed input, whose offsets are in its content */
	struct damage *damage; /* where its faults are noted */
};

static inline size_t window_size(const struct window *w)
{
	return w->end - w->next;
}

static inline struct bytes window_bytes(const struct window *w)
{
	return (struct bytes){
		.data = w->chunk ? w->chunk->data + w->next : NULL,
		.size = window_size(w),
	};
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
/* At its start: if the input is compressed, the view is from now on of what it holds. */
int window_unpack(struct window *w, struct damage *damage, struct pp_error *error);
/* Whether it is a compressed file, which window_restart() can unpack once more. */
bool window_can_restart(const struct window *w);
/* As window_seek(), at the cost of unpacking all that is before @offset. */
int window_restart(struct window *w, u64 offset, u64 limit, struct pp_error *error);
/* For a mappable input: the view is to run from @offset to @limit. */
void window_seek(struct window *w, u64 offset, u64 limit);
/* For a window that its owner fills: makes sure that the chunk has room after @end. */
int window_make_room(struct window *w, struct pp_error *error);
/* Adds how far it has come, and how far it has to go if that is known. */
void window_add_progress(const struct window *w, u64 *done, u64 *all);
void window_close(struct window *w);

#endif
