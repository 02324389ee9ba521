/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * A queue of jobs that run on several threads and come back in the order in which they were given.
 * One thread at a time owns the queue, and runs jobs itself while it waits for one.
 */
#ifndef PERFPROOF_BASE_WORKERS_H
#define PERFPROOF_BASE_WORKERS_H

#include "base/types.h"

struct workers;

typedef void work_fn(void *context, void *job);

/* Starts @count - 1 threads, or as many as it can. At most @room jobs are given and not taken. */
struct workers *workers_start(unsigned int count, size_t room, work_fn *work, void *context);
/* Every job must have been taken. */
void workers_stop(struct workers *workers);

void workers_give(struct workers *workers, void *job);
/* The oldest job, once it is done. NULL if there is none. */
void *workers_take(struct workers *workers);

#endif
