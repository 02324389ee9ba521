/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The files in a replay's stage. They are copies, so that changing them changes no original. */
#ifndef PERFPROOF_HARNESS_REDUCE_STAGE_H
#define PERFPROOF_HARNESS_REDUCE_STAGE_H

#include "harness/reduce/replay.h"
#include "util/paths.h"

/* Makes the folder @replay->stage, with an empty home and an empty symfs. */
int stage_make(struct replay *replay, struct pp_error *error);
/* Copies a file, or a folder with its relative links, to @name. Any folders above it are made. */
int stage_add(struct replay *replay, const char *from, const char *name, struct pp_error *error);
/* The sum of the sizes of its files. */
u64 stage_size(struct replay *replay);
/* Adds the names of the files and links in the folder @name, or that name if it is a file's. */
void stage_list(struct replay *replay, const char *name, struct words *names);

#endif
