/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* A file that a case calls "symfs/w/lib.so" has another whole path in every run. */
#ifndef PERFPROOF_HARNESS_RUN_SCRATCH_PATHS_H
#define PERFPROOF_HARNESS_RUN_SCRATCH_PATHS_H

#include "harness/facts/facts.h"

/* Takes "@machine/" off the start of each key, text and frame's file that was seen. */
void shorten_scratch_paths(struct facts *seen, const char *machine);

#endif
