/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* From a record to perf's data_src. What a data source packet means is up to each core. */
#ifndef PERFPROOF_ARM_SPE_SOURCE_H
#define PERFPROOF_ARM_SPE_SOURCE_H

#include "arm-spe/record.h"

struct spe_sources;

/* NULL for a core that is not known. */
const struct spe_sources *spe_sources_of(u64 midr);
/* 0 if the operation is no load or store. */
u64 spe_data_source(const struct spe_record *record, const struct spe_sources *sources);

#endif
