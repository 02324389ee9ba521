/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Files and folders of the machine that the tools run on. */
#ifndef PERFPROOF_UTIL_PATHS_H
#define PERFPROOF_UTIL_PATHS_H

#include "util/words.h"

/* This program's own path, or NULL. */
const char *own_path(struct arena *arena);
/* The folder with tests/, fixtures/ and defects/, in a build or as installed; or NULL. */
const char *find_own_share(struct arena *arena);
/* Whether a folder in PATH has a program of that name. */
bool program_is_installed(struct arena *arena, const char *program);
char *absolute_path(struct arena *arena, const char *path);
/* Of @name, in the folder that @path is in. */
char *path_beside(struct arena *arena, const char *path, const char *name);
/* Adds the paths that match, sorted. @directory is not a pattern. */
void words_add_paths(struct words *paths, struct arena *arena, const char *directory,
		     const char *pattern);

/* The absolute path of a new folder in TMPDIR, or NULL. */
char *make_scratch_folder(struct arena *arena, struct pp_error *error);
/* Makes each folder in @path that a slash follows, unless it is there. */
int make_folders_above(const char *path, struct pp_error *error);
void remove_tree(const char *path);

#endif
