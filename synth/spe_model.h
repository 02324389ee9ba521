/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The made-up core behind "synth spe": its caches, TLB, branch predictor and latencies. */
#ifndef PERFPROOF_SYNTH_SPE_MODEL_H
#define PERFPROOF_SYNTH_SPE_MODEL_H

#include "arm-spe/record.h"
#include "synth/plugin/log.h"

enum spe_level {
	FROM_L1,
	FROM_L2,
	FROM_PEER_CORE,
	FROM_SYSTEM_CACHE,
	FROM_REMOTE,
	FROM_DRAM,
	FROM_CLUSTER,
	FROM_PEER_CLUSTER,
	NR_SPE_LEVELS
};

/* Each is direct-mapped, and tiny, so that a small program misses too. A zeroed one is cold. */
struct spe_model {
	u64 l1[8], l2[32], tlb[2];
	bool was_taken[64];
};

/* An instruction with its first access, if it has one, and the address of the next. */
struct operation_seen {
	const struct log_entry *instruction, *access;
	u64 next;
};

/* For every instruction. Fills in all but the source, the context and the time. */
enum spe_level spe_model_run(struct spe_model *model, const struct operation_seen *seen,
			     struct spe_record *record);

#endif
