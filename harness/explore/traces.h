/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What generated SPE and CoreSight traces share. docs/case-traces.md has their statements. */
#ifndef PERFPROOF_HARNESS_EXPLORE_TRACES_H
#define PERFPROOF_HARNESS_EXPLORE_TRACES_H

#include "harness/explore/recorder.h"

#define TRACED_KERNEL_START 0xffff800080000000ULL

/*
 * Begins a "script" command that shows the samples of those --itrace letters. They may come from a
 * recording that "inject" has made of them, and then it returns true.
 */
bool trace_ask(struct query *query, const char *letters, struct text *command);
/* The TIME_CONV record. */
void trace_print_clock(struct recorder *r);
/* Begins a "trace" statement of that kind, on the step's CPU and at its time plus @delay. */
void trace_begin_statement(struct recorder *r, const char *kind, u64 delay);
/* The buffers of the trace are emptied, and then those of the other records. */
void step_trace_round(struct recorder *r);

#endif
