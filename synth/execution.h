/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * What an arm64 program executed under qemu-user, dealt out to made-up CPUs in slices.
 *
 * The instructions are real and the schedule is not: it follows from the seed alone. A thread is on
 * one CPU at a time, and its slices together are all that it executed, in order.
 */
#ifndef PERFPROOF_SYNTH_EXECUTION_H
#define PERFPROOF_SYNTH_EXECUTION_H

#include "synth/output.h"
#include "synth/plugin/log.h"

struct schedule_options {
	ARRAY(u64) cpus; /* their numbers */
	u64 slice, seed; /* the instructions in a slice, on average */
};

struct logged_thread {
	const struct log_entry *next, *end;
	struct bytes mapping;
	u64 free_at;
};

/* A thread's time on a CPU. An instruction takes one cycle. */
struct slice {
	size_t cpu, thread; /* indexes */
	struct sample_id id; /* without a time */
	u64 start; /* in cycles */
	const struct log_entry *first, *end;
	const struct log_entry *last_of_thread; /* one past it */
};

struct execution {
	struct synth_output *out;
	const struct schedule_options *options;
	char *folder;
	ARRAY(struct logged_thread) threads;
	u64 *cpu_free_at, random;
};

/* Call execution_free() also when it fails. The error is @out's. */
bool execution_run(struct execution *execution, struct synth_output *out,
		   const struct schedule_options *options, bool with_memory);
void execution_free(struct execution *execution);
/* The records of the process, its threads and, @with_maps, its files. */
void execution_describe(struct execution *execution, bool with_maps);
/* In the order of their starts. A slice ends with no branch, so an interrupt can follow it. */
bool execution_next_slice(struct execution *execution, struct slice *slice);

#endif
