/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * From an SPE record to perf's data_src.
 *
 * A record can say in two ways where its data came from. Its events mean the same on every core.
 * Its data source packet says more, but in codes that each core chooses, so it is believed only
 * for a core in the table. The events then fill in what the packet left open.
 */
#ifndef PERFPROOF_ARM_SPE_SOURCE_H
#define PERFPROOF_ARM_SPE_SOURCE_H

#include "arm-spe/record.h"

struct spe_sources;

/* What is known of the core that wrote a record. A zeroed one knows nothing. */
struct spe_core_traits {
	const struct spe_sources *sources;
	/* It has the event SPE_SNOOPED, so a record without it was not snooped. */
	bool tells_snoops;
};

/* NULL for a core that is not known. */
const struct spe_sources *spe_sources_of(u64 midr);
/* 0 if the operation is no load or store. */
u64 spe_data_source(const struct spe_record *record, const struct spe_core_traits *core);

#endif
