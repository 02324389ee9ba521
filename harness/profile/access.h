/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What a sample's data_src says of a memory access: union perf_mem_data_src of perf_event.h. */
#ifndef PERFPROOF_HARNESS_PROFILE_ACCESS_H
#define PERFPROOF_HARNESS_PROFILE_ACCESS_H

#include "harness/facts/terms.h"

enum access_part {
	ACCESS_OPERATION,
	ACCESS_LEVEL,
	ACCESS_SNOOP,
	ACCESS_TLB,
	ACCESS_LOCK,
	ACCESS_BLOCK,
	NR_ACCESS_PARTS,
};

/* The part as a set of terms, such as "hit+l3+remote". */
const char *access_terms(u64 data_src, enum access_part part, struct arena *arena);

/* The same for the flags of a transaction's abort, and its code. */
const char *transaction_terms(u64 transaction, struct arena *arena);

#endif
