/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* A run of records in time order, each with the state of the machine at its moment. */
#ifndef PERFPROOF_SESSION_BATCH_H
#define PERFPROOF_SESSION_BATCH_H

#include "data/reader.h"
#include "machine/machine.h"
#include "session/trace.h"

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

struct batch {
	ARRAY(struct item) items;
	ARRAY(struct maps *) held; /* the address spaces of the items' views */
	struct maps *recently_held[64];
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
	bool raw_samples; /* a sample that reads several counters is not split */
	struct hash last_values; /* of counters, by id */
	ARRAY(size_t) deferred; /* the items whose user chain is still to come */
	struct arena arena;
};

/* Fills an empty batch. 1 if more may follow, 0 at the end, -1 if reading failed. */
int batch_fill(struct batcher *batcher, struct batch *batch, struct pp_error *error);
void batch_empty(struct batcher *batcher, struct batch *batch);
void batch_free(struct batcher *batcher, struct batch *batch);
void batcher_free(struct batcher *batcher);

#endif
