/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What became of a recording's threads, as far as a known defect depends on it. */
#ifndef PERFPROOF_HARNESS_SCENARIO_THREAD_HISTORY_H
#define PERFPROOF_HARNESS_SCENARIO_THREAD_HISTORY_H

#include "base/hash.h"
#include "data/record.h"

/* A zeroed one has seen no record. */
struct thread_history {
	bool has_late_thread; /* one was started after the first thread of its process had ended */
	bool has_shorter_name; /* a thread took a name that is shorter than its last */
	bool has_replaced_map; /* a process made a second map with the same start */
	struct hash threads; /* by tid */
	struct hash map_starts; /* by a mix of the pid and the address */
	struct arena arena;
};

/* The records must come in the order of their times. */
void thread_history_add(struct thread_history *history, const struct record *record);
void thread_history_free(struct thread_history *history);

#endif
