/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* A CoreSight trace of made-up code, with a run of instructions for each sample step. */
#ifndef PERFPROOF_HARNESS_EXPLORE_ETM_H
#define PERFPROOF_HARNESS_EXPLORE_ETM_H

#include "harness/explore/recorder.h"

query_asker ask_etm;
void etm_begin(struct recorder *r);
/* Maps one more file, unless the process has one at its address. */
void step_etm_map(struct recorder *r);
void step_etm_run(struct recorder *r);

#endif
