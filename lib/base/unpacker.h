/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * Reads a file or a pipe that is compressed with gzip, bzip2, xz or zstd, from front to back and in
 * constant memory. Members that follow one another are one content, and zeros after one are
 * padding. Every byte that can be unpacked is given before any damage is reported. For one thread.
 */
#ifndef PERFPROOF_BASE_UNPACKER_H
#define PERFPROOF_BASE_UNPACKER_H

#include <sys/types.h>

#include "base/error.h"

struct unpacker;

/* Whether a file that begins so is compressed. Six bytes are enough to tell. */
bool is_packed(struct bytes start);

/*
 * @start is how the input begins. A regular file is read from its first byte, and its offset is
 * left alone; of anything else, @start is all that has been taken so far. @fd and @path must last.
 * Fails if it is not compressed, if this build lacks the library, or if memory has run out.
 */
struct unpacker *unpacker_open(int fd, struct bytes start, const char *path,
			       struct pp_error *error);
void unpacker_close(struct unpacker *unpacker);

/*
 * As read(): the number of bytes, 0 at the end, or -1. An input that is cut, or fails its checksum,
 * gives -1 once, with the kind PP_ERROR_DAMAGED, and has then ended.
 */
ssize_t unpacker_read(struct unpacker *unpacker, u8 *out, size_t room, struct pp_error *error);

/* Only a regular file can be read again. Damage that has been reported is not reported again. */
bool unpacker_can_rewind(const struct unpacker *unpacker);
void unpacker_rewind(struct unpacker *unpacker);

/* Of the compressed input: how much has been read, and its size. That is 0 for a pipe. */
void unpacker_progress(const struct unpacker *unpacker, u64 *done, u64 *size);

#endif
