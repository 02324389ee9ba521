// SPDX-License-Identifier: LGPL-2.1-or-later
#include "base/workers.h"

#include <stdlib.h>

#include "base/thread.h"

struct slot {
	void *job;
	bool done;
};

struct workers {
	work_fn *work;
	void *context;
	pthread_t *threads;
	unsigned int nr_threads;

	pthread_mutex_t lock;
	pthread_cond_t job_given, job_done;
	bool stopping;
	u64 taken, started, given; /* counts of jobs; job n is in slots[n % room] */
	size_t room;
	struct slot slots[];
};

/* Called and returns with the lock held. */
static void run_one(struct workers *w)
{
	struct slot *slot = &w->slots[w->started++ % w->room];

	pthread_mutex_unlock(&w->lock);
	w->work(w->context, slot->job);
	pthread_mutex_lock(&w->lock);
	slot->done = true;
	pthread_cond_signal(&w->job_done);
}

static void *run_thread(void *argument)
{
	struct workers *w = argument;

	pthread_mutex_lock(&w->lock);
	while (!w->stopping) {
		if (w->started < w->given)
			run_one(w);
		else
			pthread_cond_wait(&w->job_given, &w->lock);
	}
	pthread_mutex_unlock(&w->lock);
	return NULL;
}

struct workers *workers_start(unsigned int count, size_t room, work_fn *work, void *context)
{
	struct workers *w = calloc(1, sizeof(*w) + room * sizeof(w->slots[0]));
	pthread_t *threads = calloc(count, sizeof(*threads));

	if (!w || !threads) {
		free(w);
		free(threads);
		return NULL;
	}
	*w = (struct workers){ .work = work, .context = context, .threads = threads, .room = room };
	pthread_mutex_init(&w->lock, NULL);
	pthread_cond_init(&w->job_given, NULL);
	pthread_cond_init(&w->job_done, NULL);
	while (w->nr_threads + 1 < count &&
	       thread_start(&threads[w->nr_threads], w->nr_threads + 1, run_thread, w))
		w->nr_threads++;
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
		pthread_join(w->threads[i], NULL);
	pthread_cond_destroy(&w->job_given);
	pthread_cond_destroy(&w->job_done);
	pthread_mutex_destroy(&w->lock);
	free(w->threads);
	free(w);
}

void workers_give(struct workers *w, void *job)
{
	pthread_mutex_lock(&w->lock);
	w->slots[w->given++ % w->room] = (struct slot){ .job = job, .done = false };
	pthread_cond_signal(&w->job_given);
	pthread_mutex_unlock(&w->lock);
}

void *workers_take(struct workers *w)
{
	struct slot *oldest = &w->slots[w->taken % w->room];

	if (w->taken == w->given)
		return NULL;
	pthread_mutex_lock(&w->lock);
	/* Working instead of waiting also gets the jobs done where no thread could be started. */
	while (!oldest->done) {
		if (w->started < w->given)
			run_one(w);
		else
			pthread_cond_wait(&w->job_done, &w->lock);
	}
	w->taken++;
	pthread_mutex_unlock(&w->lock);
	return oldest->job;
}
