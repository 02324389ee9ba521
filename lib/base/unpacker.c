// SPDX-License-Identifier: LGPL-2.1-or-later
#include "base/unpacker.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/compressors.h"

enum { INPUT_BLOCK = 128 << 10 };

struct unpacker {
	const struct compressor *compressor;
	void *member; /* the compressor's state; NULL between members */
	const char *path;
	int fd;
	u64 file_size; /* 0 if it is not a regular file */
	u64 taken, made; /* bytes read from the input, and given to the caller */

	bool input_ended, ended;
	const char *damage; /* why it ended early, or NULL */
	bool damage_told;

	struct bytes pending; /* in @block */
	u8 block[];
};

bool is_packed(struct bytes start)
{
	return compressor_of(start);
}

struct unpacker *unpacker_open(int fd, struct bytes start, const char *path, struct pp_error *error)
{
	const struct compressor *compressor = compressor_of(start);
	struct unpacker *u;
	struct stat st;

	if (!compressor) {
		(void)fail(error, "%s: it is not in gzip, bzip2, xz or zstd", path);
		return NULL;
	}
	if (!compressor->begin) {
		(void)fail(error, "%s: unpack it with %s; this perfproof was built without %s",
			   path, compressor->name, compressor->library);
		return NULL;
	}
	u = malloc(sizeof(*u) + MAX(start.size, INPUT_BLOCK));
	if (!u) {
		(void)fail_memory(error);
		return NULL;
	}
	*u = (struct unpacker){ .compressor = compressor, .path = path, .fd = fd };
	if (fstat(fd, &st) == 0 && S_ISREG(st.st_mode)) {
		u->file_size = (u64)st.st_size;
		return u;
	}
	memcpy(u->block, start.data, start.size);
	u->pending = (struct bytes){ .data = u->block, .size = start.size };
	u->taken = start.size;
	return u;
}

static void end_member(struct unpacker *u)
{
	if (u->member)
		u->compressor->end(u->member);
	u->member = NULL;
}

void unpacker_close(struct unpacker *u)
{
	if (u)
		end_member(u);
	free(u);
}

static int take_input(struct unpacker *u, struct pp_error *error)
{
	ssize_t got;

	do {
		got = u->file_size ? pread(u->fd, u->block, INPUT_BLOCK, (off_t)u->taken) :
				     read(u->fd, u->block, INPUT_BLOCK);
	} while (got < 0 && errno == EINTR);
	if (got < 0)
		return fail(error, "%s: %s", u->path, strerror(errno));
	u->pending = (struct bytes){ .data = u->block, .size = (size_t)got };
	u->taken += (u64)got;
	u->input_ended = !got;
	return 0;
}

static void end_early(struct unpacker *u, const char *damage)
{
	u->damage = damage;
	u->ended = true;
}

/* Passes over padding, and begins a member if one follows in the pending input. */
static int begin_member(struct unpacker *u, struct pp_error *error)
{
	while (u->pending.size && !*u->pending.data) {
		u->pending.data++;
		u->pending.size--;
	}
	u->ended = u->input_ended;
	if (!u->pending.size)
		return 0;
	u->member = u->compressor->begin();
	return u->member ? 0 : fail_memory(error);
}

/* One step of the compressor. Returns how many bytes it has made. */
static size_t unpack_some(struct unpacker *u, u8 *out, size_t room)
{
	struct unpack_buffers buffers = {
		.in = u->pending.data, .in_left = u->pending.size, .out = out, .out_left = room
	};
	enum unpack_result result = u->compressor->step(u->member, &buffers);
	size_t made = room - buffers.out_left;

	u->pending = (struct bytes){ .data = buffers.in, .size = buffers.in_left };
	if (result == UNPACK_MEMBER_ENDED)
		end_member(u);
	else if (result == UNPACK_DAMAGED)
		end_early(u,
			  "is damaged or fails its checksum, so earlier values may be wrong too,");
	else if (!made && u->input_ended)
		end_early(u, "is cut off");
	return made;
}

ssize_t unpacker_read(struct unpacker *u, u8 *out, size_t room, struct pp_error *error)
{
	size_t made = 0;

	while (!made && !u->ended) {
		if (!u->pending.size && !u->input_ended && take_input(u, error) < 0)
			return -1;
		if (!u->member && begin_member(u, error) < 0)
			return -1;
		if (u->member)
			made = unpack_some(u, out, MIN(room, INT_MAX));
	}
	u->made += made;
	if (made || !u->damage || u->damage_told)
		return (ssize_t)made;
	u->damage_told = true;
	return fail_as(error, PP_ERROR_DAMAGED,
		       "%s: the %s stream %s at byte %" PRIu64 " (byte %" PRIu64 " of its content)",
		       u->path, u->compressor->name, u->damage, u->taken - u->pending.size,
		       u->made);
}

bool unpacker_can_rewind(const struct unpacker *u)
{
	return u->file_size;
}

void unpacker_rewind(struct unpacker *u)
{
	end_member(u);
	u->taken = u->made = 0;
	u->input_ended = u->ended = false;
	u->damage = NULL;
	u->pending.size = 0;
}

void unpacker_progress(const struct unpacker *u, u64 *done, u64 *size)
{
	*done = u->taken;
	*size = u->file_size;
}
