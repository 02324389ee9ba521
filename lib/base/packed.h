/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Unpacks compressed files and tar archives into temporary files, for what needs random access. */
#ifndef PERFPROOF_BASE_PACKED_H
#define PERFPROOF_BASE_PACKED_H

#include "base/unpacker.h"

/*
 * Unpacks all of the regular file @fd into a temporary file, and gives that or -1. If @fd is
 * damaged, the file has what came before, and @error the kind PP_ERROR_DAMAGED; otherwise the kind
 * is PP_ERROR_NONE.
 */
int packed_copy(int fd, const char *path, struct pp_error *error);

struct tar_reader {
	void *context;
	/* For each regular file: whether to copy it, to this offset of the temporary file. */
	bool (*wants)(void *context, const char *name, u64 offset, u64 size);
};

/* Gives one temporary file with all that was wanted, or -1. No name is ever used as a path. */
int tar_copy(int fd, const char *path, const struct tar_reader *reader, struct pp_error *error);

#endif
