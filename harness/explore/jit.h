/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* A process that compiles functions as it runs, and tells of them in a JIT dump. */
#ifndef PERFPROOF_HARNESS_EXPLORE_JIT_H
#define PERFPROOF_HARNESS_EXPLORE_JIT_H

#include "harness/explore/recorder.h"

query_asker ask_jit;
void jit_begin(struct recorder *r);
/* A function is compiled, perhaps over an earlier one. */
void step_jit_load(struct recorder *r);
void step_jit_sample(struct recorder *r);

#endif
