// SPDX-License-Identifier: LGPL-2.1-or-later
#include "data/window.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/file.h"

enum {
	MAPPED_CHUNK = 4 << 20,
	ALLOCATED_CHUNK = 1 << 20,
	/* Beyond this, mapped pages that wait for their turn are given back, to be read again. */
	RESIDENT_LIMIT = 64 << 20,
};

void chunk_release(struct chunk *chunk)
{
	if (!chunk || --chunk->holders)
		return;
	if (chunk->mapped) {
		chunk->usage->mapped -= chunk->size;
		munmap(chunk->data, chunk->size);
	} else {
		chunk->usage->allocated -= chunk->size;
		free(chunk->data);
	}
	free(chunk);
}

struct chunk *chunk_copy(struct chunk_usage *usage, struct bytes bytes)
{
	struct chunk *chunk = malloc(sizeof(*chunk));
	u8 *data = chunk ? malloc(bytes.size) : NULL;

	if (!data) {
		free(chunk);
		return NULL;
	}
	memcpy(data, bytes.data, bytes.size);
	*chunk = (struct chunk){ .data = data, .size = bytes.size, .holders = 1, .usage = usage };
	usage->allocated += bytes.size;
	return chunk;
}

/* The old chunk lives on for as long as records point into it. -1 when memory has run out. */
static int replace_chunk(struct window *w, struct chunk from, size_t next, size_t end)
{
	struct chunk *chunk = malloc(sizeof(*chunk)), *old = w->chunk;

	if (!chunk)
		return -1;
	*chunk = from;
	chunk->holders = 1;
	chunk->usage = w->usage;
	if (from.mapped)
		w->usage->mapped += from.size;
	else
		w->usage->allocated += from.size;
	if (old && old->mapped && old->holders > 1 && w->usage->mapped > RESIDENT_LIMIT)
		madvise(old->data, old->size, MADV_DONTNEED);
	chunk_release(old);
	w->chunk = chunk;
	w->next = next;
	w->end = end;
	return 0;
}

/* A new mapping from the page of the next byte on, so that no record lies across two chunks. */
static int map_more(struct window *w, u64 wanted, struct pp_error *error)
{
	u64 left = w->limit - MIN(w->offset, w->limit);
	size_t skip = (size_t)(w->offset % (u64)sysconf(_SC_PAGESIZE));
	struct chunk chunk = { .mapped = true };

	if (left == window_size(w))
		return 0;
	chunk.size = skip + (size_t)MIN(MAX(wanted, MAPPED_CHUNK), left);
	chunk.data =
		mmap(NULL, chunk.size, PROT_READ, MAP_PRIVATE, w->fd, (off_t)(w->offset - skip));
	if (chunk.data == MAP_FAILED)
		return fail(error, "%s: cannot map byte %" PRIu64 ": %s", w->path, w->offset,
			    strerror(errno));
	if (replace_chunk(w, chunk, skip, chunk.size) < 0) {
		munmap(chunk.data, chunk.size);
		return fail_memory(error);
	}
	return 0;
}

int window_make_room(struct window *w, struct pp_error *error)
{
	struct bytes unread = window_bytes(w);
	/* It grows with the bytes that have come, and not with those that a record promises. */
	struct chunk chunk = { .size = MAX(unread.size * 2, ALLOCATED_CHUNK) };

	if (w->chunk && w->end < w->chunk->size)
		return 0;
	chunk.data = malloc(chunk.size);
	if (chunk.data && unread.data)
		memcpy(chunk.data, unread.data, unread.size);
	if (!chunk.data || replace_chunk(w, chunk, 0, unread.size) < 0) {
		free(chunk.data);
		return fail_memory(error);
	}
	return 0;
}

static ssize_t read_plain(const struct window *w, u8 *out, size_t room, struct pp_error *error)
{
	ssize_t got;

	do {
		got = read(w->fd, out, room);
	} while (got < 0 && errno == EINTR);
	return got < 0 ? fail(error, "%s: %s", w->path, strerror(errno)) : got;
}

/* Damage ends the input, and is no failure. */
static ssize_t read_packed(const struct window *w, u8 *out, size_t room, struct pp_error *error)
{
	u64 reached = w->offset + window_size(w);
	struct pp_error problem;
	ssize_t got;

	if (reached >= w->limit)
		return 0;
	got = unpacker_read(w->unpacker, out, (size_t)MIN(room, w->limit - reached), &problem);
	if (got >= 0)
		return got;
	if (problem.kind != PP_ERROR_DAMAGED) {
		*error = problem;
		return -1;
	}
	damage_note(w->damage, "%s", problem.message);
	return 0;
}

int window_fill(struct window *w, u64 size, struct pp_error *error)
{
	if (size > window_size(w) && w->mappable)
		return map_more(w, size, error);
	while (size > window_size(w) && w->fd >= 0) {
		ssize_t got;
		size_t room;
		u8 *out;

		if (window_make_room(w, error) < 0)
			return -1;
		out = w->chunk->data + w->end;
		room = w->chunk->size - w->end;
		got = w->unpacker ? read_packed(w, out, room, error) :
				    read_plain(w, out, room, error);
		if (got <= 0)
			return (int)got;
		w->end += (size_t)got;
	}
	return 0;
}

static int cannot_store(const struct window *w, struct pp_error *error)
{
	return fail(error,
		    "%s: cannot keep a temporary copy, which this recording needs: %s; "
		    "set TMPDIR, or give the recording as a plain file",
		    w->path, strerror(errno));
}

static int copy_rest(struct window *w, struct bytes taken, int fd, struct pp_error *error)
{
	if (fd < 0 || !file_write_all(fd, taken))
		return cannot_store(w, error);
	do {
		if (!file_write_all(fd, window_bytes(w)))
			return cannot_store(w, error);
		window_advance(w, window_size(w));
		if (window_fill(w, 1, error) < 0)
			return -1;
	} while (window_size(w));
	return 0;
}

static void adopt_copy(struct window *w, int fd, u64 offset)
{
	window_close(w);
	*w = (struct window){ .offset = offset,
			      .usage = w->usage,
			      .path = w->path,
			      .fd = fd,
			      .mappable = true,
			      .limit = (u64)lseek(fd, 0, SEEK_END) };
}

int window_store(struct window *w, struct bytes taken, struct pp_error *error)
{
	int fd = file_temporary();

	if (copy_rest(w, taken, fd, error) < 0) {
		if (fd >= 0)
			close(fd);
		return -1;
	}
	adopt_copy(w, fd, taken.size);
	return 0;
}

int window_unpack(struct window *w, struct damage *damage, struct pp_error *error)
{
	enum { LONGEST_MAGIC = 16 };

	if (window_fill(w, LONGEST_MAGIC, error) < 0)
		return -1;
	if (!is_packed(window_bytes(w)))
		return 0;
	w->unpacker = unpacker_open(w->fd, window_bytes(w), w->path, error);
	if (!w->unpacker)
		return -1;
	chunk_release(w->chunk);
	w->chunk = NULL;
	w->next = w->end = 0;
	w->mappable = false;
	w->limit = UINT64_MAX;
	w->damage = damage;
	return 0;
}

bool window_can_restart(const struct window *w)
{
	return w->unpacker && unpacker_can_rewind(w->unpacker);
}

int window_restart(struct window *w, u64 offset, u64 limit, struct pp_error *error)
{
	unpacker_rewind(w->unpacker);
	window_seek(w, 0, limit);
	while (w->offset < offset) {
		if (window_fill(w, 1, error) < 0)
			return -1;
		if (!window_size(w))
			break;
		window_advance(w, (size_t)MIN(window_size(w), offset - w->offset));
	}
	return 0;
}

void window_add_progress(const struct window *w, u64 *done, u64 *all)
{
	u64 offset = w->offset, size = w->limit;

	if (w->unpacker)
		unpacker_progress(w->unpacker, &offset, &size);
	*done += offset;
	*all += size;
}

void window_seek(struct window *w, u64 offset, u64 limit)
{
	w->next = w->end;
	w->offset = offset;
	w->limit = limit;
}

void window_close(struct window *w)
{
	chunk_release(w->chunk);
	w->chunk = NULL;
	unpacker_close(w->unpacker);
	w->unpacker = NULL;
	if (w->fd >= 0)
		close(w->fd);
	w->fd = -1;
}
