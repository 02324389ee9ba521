/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * "trace cores" and "trace spe". The packets are spelt out here, from the Arm Architecture
 * Reference Manual, so that they owe nothing to lib/arm-spe.
 */
#ifndef PERFPROOF_HARNESS_SCENARIO_TRACED_SPE_H
#define PERFPROOF_HARNESS_SCENARIO_TRACED_SPE_H

#include "harness/scenario/tracer.h"

void take_spe_cores(struct tracer *t);
void take_spe_record(struct tracer *t);

#endif
