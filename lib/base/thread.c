// SPDX-License-Identifier: LGPL-2.1-or-later
#include "base/thread.h"

#include <sched.h>

#include "base/clock.h"

enum { SPIN_NANOSECONDS = 50 * 1000 };

unsigned int cpus_available(void)
{
	cpu_set_t cpus;

	return sched_getaffinity(0, sizeof(cpus), &cpus) ? 1 : (unsigned int)CPU_COUNT(&cpus);
}

/* In a virtual machine, Linux can leave a new thread on its parent's CPU for a second. */
static void move_away(pthread_t id, unsigned int distance)
{
	cpu_set_t allowed, chosen;
	int cpu = sched_getcpu();

	if (cpu < 0 || sched_getaffinity(0, sizeof(allowed), &allowed))
		return;
	while (distance) {
		cpu = (cpu + 1) % CPU_SETSIZE;
		distance -= CPU_ISSET(cpu, &allowed);
	}
	CPU_ZERO(&chosen);
	CPU_SET(cpu, &chosen);
	pthread_setaffinity_np(id, sizeof(chosen), &chosen);
	pthread_setaffinity_np(id, sizeof(allowed), &allowed);
}

bool thread_start(pthread_t *id, unsigned int distance, void *(*run)(void *), void *argument)
{
	if (pthread_create(id, NULL, run, argument))
		return false;
	move_away(*id, distance);
	return true;
}

/* Reading the clock also spaces the tries, which would otherwise slow the holder down. */
void lock_eagerly(pthread_mutex_t *lock)
{
	if (!pthread_mutex_trylock(lock))
		return;
	for (u64 end = monotonic_ns() + SPIN_NANOSECONDS; monotonic_ns() < end;)
		if (!pthread_mutex_trylock(lock))
			return;
	pthread_mutex_lock(lock);
}

void watch_briefly(const _Atomic unsigned int *word, unsigned int value)
{
	u64 end = monotonic_ns() + SPIN_NANOSECONDS;

	while (*word == value && monotonic_ns() < end)
		continue;
}
