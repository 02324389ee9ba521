// SPDX-License-Identifier: LGPL-2.1-or-later
#include "base/pipeline.h"

#include <stdlib.h>

#include "base/thread.h"

struct job {
	enum { JOB_FREE, JOB_BUSY, JOB_WORKED } state;
	struct job *next; /* in the order of filling */
};

struct member {
	struct pipeline *pipeline;
	pthread_t id;
	unsigned int number;
};

struct pipeline {
	const struct stages *stages;
	pthread_mutex_t lock;
	pthread_cond_t changed;
	_Atomic unsigned int changes; /* how often that was signalled */
	struct job *jobs, *oldest, **end;
	bool filling, finishing;
	int filled, finished; /* the last results of those stages */
	struct pp_error fill_error, finish_error;
};

/* All from here to take_part() are called, and return, with the lock held. */
static void announce_change(struct pipeline *p)
{
	p->changes++;
	pthread_cond_broadcast(&p->changed);
}

static void await_change(struct pipeline *p)
{
	unsigned int seen = p->changes;

	pthread_mutex_unlock(&p->lock);
	watch_briefly(&p->changes, seen);
	lock_eagerly(&p->lock);
	if (p->changes == seen)
		pthread_cond_wait(&p->changed, &p->lock);
}

static void finish_oldest(struct pipeline *p)
{
	struct job *job = p->oldest;
	int result;

	p->finishing = true;
	pthread_mutex_unlock(&p->lock);
	result = p->stages->finish(p->stages->context, (size_t)(job - p->jobs), &p->finish_error);
	lock_eagerly(&p->lock);
	p->finishing = false;
	p->finished = result;
	job->state = JOB_FREE;
	p->oldest = job->next;
	if (!p->oldest)
		p->end = &p->oldest;
	announce_change(p);
}

static void fill_and_work(struct pipeline *p, struct job *job, unsigned int thread)
{
	int result;

	p->filling = true;
	*job = (struct job){ .state = JOB_BUSY };
	*p->end = job;
	p->end = &job->next;
	pthread_mutex_unlock(&p->lock);
	result = p->stages->fill(p->stages->context, (size_t)(job - p->jobs), &p->fill_error);
	lock_eagerly(&p->lock);
	p->filling = false;
	p->filled = result;
	announce_change(p);
	pthread_mutex_unlock(&p->lock);
	p->stages->work(p->stages->context, (size_t)(job - p->jobs), thread);
	lock_eagerly(&p->lock);
	job->state = JOB_WORKED;
}

static struct job *job_to_fill(const struct pipeline *p, unsigned int thread)
{
	struct job *own = p->jobs + (size_t)thread * JOBS_PER_THREAD;

	for (size_t i = 0; p->filled > 0 && !p->filling && i < JOBS_PER_THREAD; i++)
		if (own[i].state == JOB_FREE)
			return &own[i];
	return NULL;
}

static unsigned int owner_of(const struct pipeline *p, const struct job *job)
{
	return (unsigned int)(job - p->jobs) / JOBS_PER_THREAD;
}

static void *take_part(void *argument)
{
	const struct member *member = argument;
	struct pipeline *p = member->pipeline;

	lock_eagerly(&p->lock);
	while (p->finished >= 0 && (p->filled > 0 || p->oldest)) {
		struct job *job = job_to_fill(p, member->number);
		bool can_finish = p->oldest && p->oldest->state == JOB_WORKED && !p->finishing;

		/* Another thread's job is in that core's cache, so it is the last resort. */
		if (can_finish && (!job || owner_of(p, p->oldest) == member->number))
			finish_oldest(p);
		else if (job)
			fill_and_work(p, job, member->number);
		else
			await_change(p);
	}
	pthread_mutex_unlock(&p->lock);
	return NULL;
}

static void run_members(struct pipeline *p, struct member *members, unsigned int count)
{
	unsigned int started = 1;

	for (unsigned int i = 0; i < count; i++)
		members[i] = (struct member){ .pipeline = p, .number = i };
	while (started < count &&
	       thread_start(&members[started].id, started, take_part, &members[started]))
		started++;
	take_part(members);
	while (--started)
		pthread_join(members[started].id, NULL);
}

int pipeline_run(const struct stages *stages, unsigned int threads, struct pp_error *error)
{
	struct pipeline p = {
		.stages = stages,
		.lock = PTHREAD_MUTEX_INITIALIZER,
		.changed = PTHREAD_COND_INITIALIZER,
		.end = &p.oldest,
		.filled = 1,
	};
	struct member *members = calloc(threads, sizeof(*members));

	p.jobs = calloc((size_t)threads * JOBS_PER_THREAD, sizeof(*p.jobs));
	if (members && p.jobs)
		run_members(&p, members, threads);
	else
		p.filled = fail_memory(&p.fill_error);
	free(members);
	free(p.jobs);
	if (p.finished >= 0 && p.filled >= 0)
		return 0;
	*error = p.finished < 0 ? p.finish_error : p.fill_error;
	return -1;
}
