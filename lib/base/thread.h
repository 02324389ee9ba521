/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Starting threads, each on a CPU of its own. */
#ifndef PERFPROOF_BASE_THREAD_H
#define PERFPROOF_BASE_THREAD_H

#include <pthread.h>

#include "base/types.h"

unsigned int cpus_available(void);
/* It begins @distance CPUs after the caller's, and is then free to move. False if it cannot. */
bool thread_start(pthread_t *id, unsigned int distance, void *(*run)(void *), void *argument);

#endif
