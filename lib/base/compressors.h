/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * The compression formats that a whole file may be in: one row for each, on its own library.
 * libarchive reads them all, but it neither checks gzip's CRC nor gives the last bytes before a
 * cut.
 */
#ifndef PERFPROOF_BASE_COMPRESSORS_H
#define PERFPROOF_BASE_COMPRESSORS_H

#include "base/types.h"

enum unpack_result {
	UNPACK_MORE, /* it needs more input, or more room */
	UNPACK_MEMBER_ENDED, /* and its checksum fits. Another member may follow in the file */
	UNPACK_DAMAGED,
};

/* A step takes from the front of @in, and fills the front of @out. Neither exceeds UINT_MAX. */
struct unpack_buffers {
	const u8 *in;
	size_t in_left;
	u8 *out;
	size_t out_left;
};

struct compressor {
	const char *name;
	const char *magic;
	const char *library;

	/*
	 * NULL if this build lacks the library. The state is for one member; NULL without memory.
	 */
	void *(*begin)(void);
	enum unpack_result (*step)(void *state, struct unpack_buffers *buffers);
	void (*end)(void *state);
};

/* The one that a file which begins with @start is in, or NULL. */
const struct compressor *compressor_of(struct bytes start);

#endif
