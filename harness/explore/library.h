/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* A made-up shared object that a generated machine may map, with the files that hold its names. */
#ifndef PERFPROOF_HARNESS_EXPLORE_LIBRARY_H
#define PERFPROOF_HARNESS_EXPLORE_LIBRARY_H

#include "harness/explore/recorder.h"

#define LIBRARY_PATH "/w/libnamed.so"

/* An offset in its file, mostly at an edge of a function. */
u64 library_choose_offset(const struct recorder *r, u64 seed);
/* States the name of the present sample, which is at that offset. */
void library_take_sample(struct recorder *r, u64 offset);
/* It gets a symbol that no sample need be in. */
void step_library_symbol(struct recorder *r);
/* The statements of its files, if it has any symbol. */
void library_print(const struct recorder *r, struct text *out);

#endif
