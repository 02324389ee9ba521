/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * One record, with the state of the machine at its moment.
 *
 * An item belongs to its batch, which holds the chunk under its raw record and the address spaces
 * of its view. So nothing that it points to changes while other threads read on.
 */
#ifndef PERFPROOF_SESSION_ITEM_H
#define PERFPROOF_SESSION_ITEM_H

#include "data/raw_record.h"
#include "machine/machine.h"

/* What only the samples of a hardware trace have. */
struct traced {
	bool is_traced; /* then it has no raw record, and the trace keeps its view */
	u8 instruction_set;
	u16 flags;
	u32 repeats; /* how many more samples it stands for, if the consumer only counts */
	const void *decoded; /* the decoder's own account, if it was asked for */
};

struct item {
	struct record record;
	struct raw_record raw;
	struct view view; /* of the thread that the record is about */
	const char *cgroup; /* of a sample, if it is known */
	void *note; /* the consumer's */
	struct traced traced;
};

#endif
