/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * Turns the counter values that samples read ("perf record -e '{a,b}:S'") into periods: how far
 * each counter has come since its last sample. Samples must be given in time order.
 *
 * A counter is known by its id. If its event is inherited, each thread has a counter of its own
 * under that id, which starts from zero.
 */
#ifndef PERFPROOF_SESSION_COUNTERS_H
#define PERFPROOF_SESSION_COUNTERS_H

#include "data/record.h"

/* A zeroed one is ready. */
struct counter_history {
	struct hash last_values;
	struct hash threads; /* by tid */
	struct arena arena;
	u64 went_back; /* values that were below the one before, and so gave no period */
};

/* Whether it stands for one sample of each counter that it reads. */
static inline bool reads_counters(const struct record *record)
{
	return record->type == RECORD_SAMPLE && record->sample.read.count &&
	       record->event->attr.read_format & READ_ID;
}

/* Sets *@period for one of the counters of @sample; it may be 0. False when memory has run out. */
bool counter_period(struct counter_history *history, const struct record *sample,
		    const struct counter *counter, u64 *period);
/* A new thread has this tid, which may have been another's. */
void counters_start_thread(struct counter_history *history, s32 tid);
void counter_history_free(struct counter_history *history);

#endif
