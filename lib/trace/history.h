/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * The threads and address spaces of a whole recording, by time. A trace is written long after it
 * ran, and its decoders work ahead of the other records, so they cannot use the present machine.
 * One thread builds a history; after that any thread may ask.
 *
 * A trace's times are taken to be coarse, so that code can seem to run before its record. Then a
 * thread is at first as its first record made it, and a map that displaces no code is backdated.
 */
#ifndef PERFPROOF_TRACE_HISTORY_H
#define PERFPROOF_TRACE_HISTORY_H

#include "machine/machine.h"

/* A thread as it was from one change to the next. It lasts as long as the history. */
struct moment {
	u64 since, until; /* the times at which it holds; @until is not one of them */
	s32 pid, tid;
	struct view view;
};

/* Whether @moment, which may be NULL, is that of the thread @tid at @time. */
static inline bool moment_is(const struct moment *moment, s32 tid, u64 time)
{
	return moment && moment->tid == tid && time >= moment->since && time < moment->until;
}

struct history;

/* A time at which every thread is as it was last, for a trace that has no times. */
#define AT_THE_END (UINT64_MAX - 1)

/* The first three give NULL or false when memory has run out. */
struct history *history_new(const struct header *header, struct images *images);
/* For each record, in time order. */
bool history_add(struct history *history, const struct record *record);
/* After the last record, and before the first question. */
bool history_finish(struct history *history);
void history_free(struct history *history);
/* For a trace in which each sample has its own time: no record added from now on is backdated. */
void history_trust_times(struct history *history);

/*
 * A thread that no record names is its own process, with only the kernel mapped; -1 is no thread.
 * NULL when memory has run out.
 */
const struct moment *history_thread(struct history *history, s32 tid, u64 time);

/* The thread that SWITCH and ITRACE_START records put on @cpu, or -1. It is there until *@until. */
s32 history_running(const struct history *history, s32 cpu, u64 time, u64 *until);

#endif
