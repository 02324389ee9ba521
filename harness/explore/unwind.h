/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * Stacks to unwind. Random bytes have no true stack, so these are the samples of a stored fixture:
 * each sample step keeps those of one phase of its workload, or of one function that was stepped.
 */
#ifndef PERFPROOF_HARNESS_EXPLORE_UNWIND_H
#define PERFPROOF_HARNESS_EXPLORE_UNWIND_H

#include "harness/explore/recorder.h"

query_asker ask_unwind;

#endif
