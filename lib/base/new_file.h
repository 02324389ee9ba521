/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * A file that takes the place of another only once it is whole, so that a failure or a kill leaves
 * the old one as it was. It keeps that file's mode, and a symbolic link to it stays a link.
 *
 * What cannot be replaced, such as a device, a pipe or the standard output, is written directly.
 * Every error has the kind PP_ERROR_OUTPUT, and leaves the file discarded.
 */
#ifndef PERFPROOF_BASE_NEW_FILE_H
#define PERFPROOF_BASE_NEW_FILE_H

#include <stdio.h>
#include <sys/stat.h>

#include "base/error.h"

struct new_file {
	FILE *stream;
	const char *path;
	char *target; /* where a symbolic link leads */
	char *temporary; /* NULL if it is written directly */
	bool unnamed; /* it does not have that name yet */
};

/* @path must last. The caller writes to the stream, and then commits or discards. */
int new_file_open(struct new_file *file, const char *path, struct pp_error *error);
void new_file_set_mode(const struct new_file *file, mode_t mode);
/* Closes the file, also when it fails. */
int new_file_commit(struct new_file *file, struct pp_error *error);
/* Does nothing to a file that has been committed or discarded. */
void new_file_discard(struct new_file *file);

static inline bool is_same_file(const struct stat *a, const struct stat *b)
{
	return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

#endif
