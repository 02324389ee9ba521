/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* A trace of Arm's Statistical Profiling Extension, with a record for each sample step. */
#ifndef PERFPROOF_HARNESS_EXPLORE_SPE_H
#define PERFPROOF_HARNESS_EXPLORE_SPE_H

#include "harness/explore/recorder.h"

query_asker ask_spe;
void spe_begin(struct recorder *r);
void step_spe_record(struct recorder *r);

#endif
