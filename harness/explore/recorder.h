/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * Writes the "record" statements of a generated case, in the order in which "perf record" would
 * have written the records: each CPU has a buffer, and a round empties them one after the other.
 */
#ifndef PERFPROOF_HARNESS_EXPLORE_RECORDER_H
#define PERFPROOF_HARNESS_EXPLORE_RECORDER_H

#include "harness/explore/query.h"

enum { NR_KERNEL_PARTS = 3, NR_CGROUPS = 2 };

struct recorder {
	const struct setup *setup;
	struct query *query;
	struct model model;
	struct text *out;
	struct text buffers[BUSY_CPUS];
	bool is_behind[BUSY_CPUS]; /* the last round did not empty it */
	u64 counts[MOST_EVENTS][BUSY_CPUS]; /* of each event on each CPU, so far */
	u64 features_written; /* a bit for each of those that notices.c has */

	/* BIT() of each slot that has its symbols: in the library, the kernel and each module. */
	u64 library_slots, kernel_slots[NR_KERNEL_PARTS];
	u64 live_programs; /* the same for the code that the kernel makes */
	bool has_shown_kernel; /* a sample there has passed the filter */
	u64 codes_made; /* of a CoreSight trace: BIT() of each file that is described */
	bool is_tracing[BUSY_CPUS]; /* a run there can go on without a gap */
	struct words mapped_paths; /* each once */

	/* Of the scheduler: */
	struct scheduled_cpu {
		const struct task *running; /* NULL if it is idle */
		u64 last_switch, last_idle_end;
	} scheduled[BUSY_CPUS];
	u64 last_run_ends[NR_TASKS];

	/* Of the step that is being taken: */
	const struct step *step;
	struct task *task;
	unsigned int place; /* among the busy CPUs */
	const char *kind; /* of its record, as an item */
	struct text line, meanings;
};

/* A record is begun, gets its fields and its meanings, and is ended. */
void recorder_begin(struct recorder *r, const char *type, unsigned int misc);
void recorder_number(struct recorder *r, const char *name, u64 value);
/* A field with a random value of at most @bits, which is returned. */
u64 recorder_random(struct recorder *r, const char *name, unsigned int bits);
/* States a fact that follows from the record, if the command shows it. */
void recorder_means(struct recorder *r, const char *name, const char *value);
void recorder_means_number(struct recorder *r, const char *name, u64 value);
/* Adds the sample id, if such a record has one. */
void recorder_end(struct recorder *r);

void recorder_end_round(struct recorder *r);
/* Empties every buffer, and frees the recorder. */
void recorder_finish(struct recorder *r);

#endif
