/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* A made-up shared object that a generated machine may map, with the files that hold its names. */
#ifndef PERFPROOF_HARNESS_EXPLORE_LIBRARY_H
#define PERFPROOF_HARNESS_EXPLORE_LIBRARY_H

#include "harness/explore/recorder.h"

#define LIBRARY_PATH "/w/libnamed.so"

/* In the scenario of a table, every process has all of it here, apart from any other map. */
enum { LIBRARY_START = 0x60000000, LIBRARY_SIZE = 0x3000 };

/* An offset in its file, mostly at an edge of a function. */
u64 library_choose_offset(const struct recorder *r, u64 seed);
/* States the name of the present sample, which is at that offset. */
void library_take_sample(struct recorder *r, u64 offset);
/* It gets the symbol that is at that offset. */
void library_use(struct recorder *r, u64 offset);
/* It gets a symbol that no sample need be in. */
void step_library_symbol(struct recorder *r);
/* The statements of its files, if it has any symbol. */
void library_print(const struct recorder *r, struct text *out);

#endif
