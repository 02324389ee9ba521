/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * The kernel of a generated machine: its map, its modules, the code that it makes as it runs, and
 * the files that hold their names. Without WITH_KERNEL_NAMES it is only a range of addresses.
 */
#ifndef PERFPROOF_HARNESS_EXPLORE_KERNEL_H
#define PERFPROOF_HARNESS_EXPLORE_KERNEL_H

#include "harness/explore/recorder.h"

query_asker ask_kernel;

/* Mostly at an edge of a function. */
u64 kernel_choose_address(const struct recorder *r, u64 seed);
/* States the name of the present sample, which is at such an address. */
void kernel_take_sample(struct recorder *r, u64 address);
/* The kernel makes or drops a piece of code, such as a BPF program. */
void step_kernel_code(struct recorder *r);
/* The statements of the files and of the maps, which come before all other records. */
void kernel_print(const struct recorder *r, struct text *out);

#endif
