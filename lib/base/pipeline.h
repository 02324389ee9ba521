/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * Takes jobs through three stages on several threads. The threads are all alike: each fills a job
 * when its turn comes and then works on it, so a job's memory stays in one core's cache.
 */
#ifndef PERFPROOF_BASE_PIPELINE_H
#define PERFPROOF_BASE_PIPELINE_H

#include "base/error.h"

enum { JOBS_PER_THREAD = 4 };

/* A job is a number below JOBS_PER_THREAD times the threads. It is used again once finished. */
struct stages {
	void *context;
	/* On one thread at a time. 1 if more follow. With 0 and -1 the job is the last. */
	int (*fill)(void *context, size_t job, struct pp_error *error);
	void (*work)(void *context, size_t job, unsigned int thread);
	/* On one thread at a time, in the order of filling. After a failure, no job is finished. */
	int (*finish)(void *context, size_t job, struct pp_error *error);
};

/* On the caller's thread, which is number 0, and as many of the others as can be started. */
int pipeline_run(const struct stages *stages, unsigned int threads, struct pp_error *error);

#endif
