/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * "trace units", "trace code" and "trace run": threads walk through made-up code, and an ETMv4 or
 * ETE unit follows them. Each packet is in its plainest form, as Arm's specification of ETMv4 has
 * it; the stored fixtures have the compressed ones.
 */
#ifndef PERFPROOF_HARNESS_SCENARIO_TRACED_ETM_H
#define PERFPROOF_HARNESS_SCENARIO_TRACED_ETM_H

#include "harness/scenario/tracer.h"

void take_etm_units(struct tracer *t);
void take_etm_code(struct tracer *t);
void take_etm_run(struct tracer *t);
/* The unit stops tracing, if it was. */
void etm_unit_stop(struct tracer *t, struct trace_area *area);

#endif
