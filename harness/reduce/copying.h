/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Copies of files and folders, for a stage and for a reproducer. */
#ifndef PERFPROOF_HARNESS_REDUCE_COPYING_H
#define PERFPROOF_HARNESS_REDUCE_COPYING_H

#include "util/paths.h"

/* Adds the paths of all but folders in @name, relative to @top, in the same order on any machine.
 */
void list_tree(const char *top, const char *name, struct words *names, struct arena *arena);

int copy_link(const char *from, const char *to, struct pp_error *error);
/* Any folders above @to are made. */
int copy_file(const char *from, const char *to, struct pp_error *error);
/* Its relative links stay links, and its empty folders are left out. */
int copy_folder(const char *from, const char *to, struct arena *arena, struct pp_error *error);

#endif
