/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * A run of items in time order: records and a trace's samples, each with the state of the machine
 * at its moment. On the way a sample gets its true values: those of an off-CPU sample, the period
 * of each counter that it reads, and a call chain that came later.
 */
#ifndef PERFPROOF_SESSION_BATCH_H
#define PERFPROOF_SESSION_BATCH_H

#include "base/memo.h"
#include "session/backlog.h"
#include "session/counters.h"
#include "session/trace.h"

enum { REMEMBERED_MAPS = 64 };

struct batch {
	ARRAY(struct item) items;
	ARRAY(struct maps *) held; /* the address spaces of the items' views */
	MEMO(bool, REMEMBERED_MAPS) recently_held;
	struct arena arena;
	struct text text; /* the consumer's */
	bool out_of_memory;
	char apart[64]; /* from the next batch, which another thread writes to */
};

/* 1 if the item is wanted, 0 if not, -1 to stop reading. */
typedef int accept_fn(void *context, struct item *item, struct pp_error *error);

/* Makes and empties batches, on one thread at a time. A full batch can be used on any. */
struct batcher {
	struct reader *reader;
	struct machine machine;
	struct trace trace;
	accept_fn *accept;
	void *context;
	bool raw_samples; /* a sample is neither split by its counters nor given a deferred chain */
	bool keeps_chains_apart; /* only the latter */
	struct counter_history counters;
	struct backlog backlog;
	u64 lost_records, lost_samples; /* as the recording says */
	u64 bad_off_cpu; /* samples that were left out, as their raw data are too short */
};

/* perf sums up at the end, as lost samples, what the kernel has told along the way. */
static inline u64 batcher_lost(const struct batcher *batcher)
{
	return MAX(batcher->lost_records, batcher->lost_samples);
}

void batcher_init(struct batcher *batcher, struct reader *reader, struct images *images);
/* Fills an empty batch. 1 if more may follow, 0 at the end, -1 if reading failed. */
int batch_fill(struct batcher *batcher, struct batch *batch, struct pp_error *error);
void batch_empty(struct batcher *batcher, struct batch *batch);
void batch_free(struct batcher *batcher, struct batch *batch);
void batcher_free(struct batcher *batcher);

#endif
