// SPDX-License-Identifier: LGPL-2.1-or-later
#include "base/workers.h"

#include <pthread.h>
#include <sched.h>
#include <stdlib.h>

struct slot {
	void *job;
	bool done;
};

struct thread {
	struct workers *workers;
	pthread_t id;
	unsigned int number;
};

struct workers {
	work_fn *work;
	void *context;
	struct thread *threads;
	unsigned int nr_threads;

	pthread_mutex_t lock;
	pthread_cond_t job_given, job_done;
	bool stopping;
	u64 taken, started, given; /* counts of jobs; job n is in slots[n % room] */
	size_t room;
	struct slot slots[];
};

unsigned int workers_available(void)
{
	cpu_set_t cpus;

	return sched_getaffinity(0, sizeof(cpus), &cpus) ? 1 : (unsigned int)CPU_COUNT(&cpus);
}

/* Called and returns with the lock held. */
static void run_one(struct workers *w, unsigned int number)
{
	struct slot *slot = &w->slots[w->started++ % w->room];

	pthread_mutex_unlock(&w->lock);
	w->work(w->context, slot->job, number);
	pthread_mutex_lock(&w->lock);
	slot->done = true;
	pthread_cond_signal(&w->job_done);
}

static void *run_thread(void *argument)
{
	struct thread *thread = argument;
	struct workers *w = thread->workers;

	pthread_mutex_lock(&w->lock);
	while (!w->stopping) {
		if (w->started < w->given)
			run_one(w, thread->number);
		else
			pthread_cond_wait(&w->job_given, &w->lock);
	}
	pthread_mutex_unlock(&w->lock);
	return NULL;
}

struct workers *workers_start(unsigned int count, size_t room, work_fn *work, void *context)
{
	struct workers *w = calloc(1, sizeof(*w) + room * sizeof(w->slots[0]));
	struct thread *threads = calloc(count, sizeof(*threads));

	if (!w || !threads) {
		free(w);
		free(threads);
		return NULL;
	}
	*w = (struct workers){ .work = work, .context = context, .threads = threads, .room = room };
	pthread_mutex_init(&w->lock, NULL);
	pthread_cond_init(&w->job_given, NULL);
	pthread_cond_init(&w->job_done, NULL);
	for (; w->nr_threads + 1 < count; w->nr_threads++) {
		struct thread *thread = &threads[w->nr_threads];

		*thread = (struct thread){ .workers = w, .number = w->nr_threads + 1 };
		if (pthread_create(&thread->id, NULL, run_thread, thread))
			break;
	}
	return w;
}

void workers_stop(struct workers *w)
{
	if (!w)
		return;
	pthread_mutex_lock(&w->lock);
	w->stopping = true;
	pthread_cond_broadcast(&w->job_given);
	pthread_mutex_unlock(&w->lock);
	for (unsigned int i = 0; i < w->nr_threads; i++)
		pthread_join(w->threads[i].id, NULL);
	pthread_cond_destroy(&w->job_given);
	pthread_cond_destroy(&w->job_done);
	pthread_mutex_destroy(&w->lock);
	free(w->threads);
	free(w);
}

bool workers_full(const struct workers *w)
{
	return w->given - w->taken == w->room;
}

void workers_give(struct workers *w, void *job)
{
	pthread_mutex_lock(&w->lock);
	w->slots[w->given++ % w->room] = (struct slot){ job, false };
	pthread_cond_signal(&w->job_given);
	pthread_mutex_unlock(&w->lock);
}

void *workers_take(struct workers *w, bool wait)
{
	struct slot *oldest = &w->slots[w->taken % w->room];
	void *job = NULL;

	if (w->taken == w->given)
		return NULL;
	pthread_mutex_lock(&w->lock);
	while (wait && !oldest->done) {
		if (w->started < w->given)
			run_one(w, 0);
		else
			pthread_cond_wait(&w->job_done, &w->lock);
	}
	if (oldest->done) {
		job = oldest->job;
		w->taken++;
	}
	pthread_mutex_unlock(&w->lock);
	return job;
}
