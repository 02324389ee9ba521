/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Reading and replacing whole files. */
#ifndef PERFPROOF_BASE_FILE_H
#define PERFPROOF_BASE_FILE_H

#include <dirent.h>
#include <sys/types.h>

#include "base/new_file.h"
#include "base/text.h"

/* For paths that come from a recording: never opens a FIFO or a device. -1 if it is no file. */
int file_open_regular(const char *path);
/* A file without a name, in TMPDIR. Both set errno when they fail. */
int file_temporary(void);
bool file_write_all(int fd, struct bytes bytes);

/* As opendir(), of the folder that @path is in. */
DIR *file_list_folder_of(const char *path);

/* Fails if @path is the recording @input, which may be "-", or a file of its directory. */
int file_check_output(const char *path, const char *input, struct pp_error *error);

/* Both append to @content. */
int file_read_rest(int fd, const char *path, struct text *content, struct pp_error *error);
int file_read(const char *path, struct text *content, struct pp_error *error);

/* Replaces @path by @content, which is emptied. */
int file_write(const char *path, struct text *content, struct pp_error *error);

#endif
