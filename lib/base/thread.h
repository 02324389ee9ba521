/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Starting threads, each on a CPU of its own, and short waits between them. */
#ifndef PERFPROOF_BASE_THREAD_H
#define PERFPROOF_BASE_THREAD_H

#include <pthread.h>

#include "base/types.h"

unsigned int cpus_available(void);
/* It begins @distance CPUs after the caller's, and is then free to move. False if it cannot. */
bool thread_start(pthread_t *id, unsigned int distance, void *(*run)(void *), void *argument);

/*
 * Going to sleep and being woken takes longer than most waits here, above all in a virtual
 * machine. So these two keep trying for some tens of microseconds first.
 */
void lock_eagerly(pthread_mutex_t *lock);
/* Returns when *@word is no longer @value, or that time is up; the caller then has to sleep. */
void watch_briefly(const _Atomic unsigned int *word, unsigned int value);

#endif
