/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Tasks that take turns on the CPUs, and what "sched timehist" says of each switch. */
#ifndef PERFPROOF_HARNESS_EXPLORE_SCHED_H
#define PERFPROOF_HARNESS_EXPLORE_SCHED_H

#include "harness/explore/recorder.h"

query_asker ask_sched;
void sched_begin(struct recorder *r);
/* The step's CPU goes over to its task, or becomes idle if that one is running. */
void step_switch(struct recorder *r);

#endif
