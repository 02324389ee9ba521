/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Whether a sampled operation worked on vectors, and on how many of their lanes. */
#ifndef PERFPROOF_ARM_SPE_VECTOR_H
#define PERFPROOF_ARM_SPE_VECTOR_H

#include "arm-spe/record.h"

/* As perf's "simd" key: the lanes and the unit, such as "[p] SVE". NULL for a scalar operation. */
const char *spe_vector_use(const struct spe_record *record);

#endif
