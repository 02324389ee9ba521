// SPDX-License-Identifier: LGPL-2.1-or-later
#include "trace/history.h"

#include <pthread.h>

/* The state of a thread, a process, a CPU or the kernel, from a time on. */
struct change {
	u64 since;
	s32 id; /* a thread's process, or a CPU's thread */
	struct view view;
};

struct timeline {
	ARRAY(struct change) changes;
};

struct history {
	struct machine machine;
	struct hash threads, processes, cpus;
	struct timeline kernel;
	u64 now;
	bool has_exact_times;

	pthread_mutex_t lock;
	struct hash moments;
	struct arena arena;
};

struct history *history_new(const struct header *header, struct images *images)
{
	struct history *h = calloc(1, sizeof(*h));

	if (h) {
		machine_init(&h->machine, header, images);
		pthread_mutex_init(&h->lock, NULL);
	}
	return h;
}

void history_trust_times(struct history *h)
{
	h->has_exact_times = true;
}

static void free_timelines(struct hash *table)
{
	hash_for_each(slot, table)
		array_free(&((struct timeline *)slot->value)->changes);
	hash_free(table);
}

void history_free(struct history *h)
{
	if (!h)
		return;
	free_timelines(&h->threads);
	free_timelines(&h->processes);
	free_timelines(&h->cpus);
	array_free(&h->kernel.changes);
	hash_free(&h->moments);
	machine_free(&h->machine);
	arena_free(&h->arena);
	pthread_mutex_destroy(&h->lock);
	free(h);
}

static struct timeline *timeline_of(struct history *h, struct hash *table, s32 id)
{
	return hash_get_or_new(table, (u32)id, &h->arena, sizeof(struct timeline));
}

/* Unless @is_new, the last state is replaced, as if it had been so from its start. */
static bool note(struct history *h, struct timeline *line, s32 pid, s32 tid, bool is_new)
{
	struct change change = { .since = h->now, .id = pid }, *last;

	if (!line || !machine_view(&h->machine, pid, tid, &change.view))
		return false;
	maps_hold(change.view.user);
	maps_hold(change.view.modules);
	if (is_new || !line->changes.count)
		return array_add(&line->changes, change);
	last = &line->changes.at[line->changes.count - 1];
	maps_release(&h->machine.pool, last->view.user);
	maps_release(&h->machine.pool, last->view.modules);
	last->view = change.view;
	return true;
}

static bool note_thread(struct history *h, s32 pid, s32 tid, bool new_process)
{
	return note(h, timeline_of(h, &h->threads, tid), pid, tid, true) &&
	       note(h, timeline_of(h, &h->processes, pid), pid, tid, new_process);
}

static bool displaces_code(const struct timeline *process, const struct mmap_record *m)
{
	const struct map *map;

	if (!process || !process->changes.count)
		return false;
	map = maps_next(process->changes.at[process->changes.count - 1].view.user, m->start);
	return map && map->executable && map->start < m->start + m->length;
}

/*
 * Where the times in a trace are coarse, code can seem to run before it was mapped. There a map
 * that displaces no code counts from the start of the state that it adds to.
 */
static bool note_map(struct history *h, const struct record *record)
{
	const struct mmap_record *m = &record->mmap;
	struct timeline *line;

	if (record_mode(record) == MODE_KERNEL)
		return true;
	line = timeline_of(h, &h->processes, m->pid);
	return note(h, line, m->pid, m->tid, h->has_exact_times || displaces_code(line, m));
}

static bool note_running(struct history *h, s32 cpu, s32 pid, s32 tid)
{
	struct timeline *line = timeline_of(h, &h->cpus, cpu);

	return line && array_add(&line->changes, (struct change){ .since = h->now, .id = tid }) &&
	       (hash_get(&h->threads, (u32)tid) ||
		note(h, timeline_of(h, &h->threads, tid), pid, tid, true));
}

bool history_add(struct history *h, const struct record *r)
{
	bool leaves = r->misc & MISC_SWITCH_OUT;

	h->now = MAX(h->now, r->id.time);
	if (!machine_apply(&h->machine, r))
		return false;
	switch (r->type) {
	case RECORD_COMM:
		return note_thread(h, r->comm.pid, r->comm.tid, r->misc & MISC_COMM_EXEC);
	case RECORD_FORK:
		return note_thread(h, r->task.pid, r->task.tid, r->task.pid == r->task.tid);
	case RECORD_MMAP:
	case RECORD_MMAP2:
		return note_map(h, r);
	case RECORD_ITRACE_START:
		return note_running(h, r->id.cpu, r->thread.pid, r->thread.tid);
	case RECORD_SWITCH_CPU_WIDE:
		if (leaves)
			return note_running(h, r->id.cpu, r->thread.pid, r->thread.tid);
		/* fall through */
	case RECORD_SWITCH:
		return leaves || note_running(h, r->id.cpu, r->id.pid, r->id.tid);
	default:
		return true;
	}
}

bool history_finish(struct history *h)
{
	return note(h, &h->kernel, -1, -1, false);
}

/*
 * Narrows the moment's times to those of the change. NULL if there is none by @time; but if
 * @backdates, the first change holds from the beginning.
 */
static const struct change *change_at(const struct timeline *line, u64 time, bool backdates,
				      struct moment *moment)
{
	const size_t from_the_beginning = backdates;
	size_t count;

	if (!line || !line->changes.count)
		return NULL;
	count = MAX(array_count_up_to(&line->changes, time), from_the_beginning);
	if (count > from_the_beginning)
		moment->since = MAX(moment->since, line->changes.at[count - 1].since);
	if (count < line->changes.count)
		moment->until = MIN(moment->until, line->changes.at[count].since);
	return count ? &line->changes.at[count - 1] : NULL;
}

static bool is_same_moment(const void *left, const void *right)
{
	const struct moment *a = left, *b = right;

	return a->tid == b->tid && a->since == b->since && a->until == b->until;
}

static const struct moment *keep(struct history *h, struct moment *moment)
{
	u64 key = hash_mix(moment->since, (u32)moment->tid);
	struct moment *kept = hash_find(&h->moments, key, is_same_moment, moment);

	if (kept)
		return kept;
	if (!moment->view.comm)
		moment->view.comm = moment->tid ? arena_printf(&h->arena, ":%d", moment->tid) :
						  "swapper";
	kept = arena_copy(&h->arena, moment, sizeof(*moment));
	return moment->view.comm && kept && hash_add(&h->moments, key, kept) ? kept : NULL;
}

const struct moment *history_thread(struct history *h, s32 tid, u64 time)
{
	struct moment moment = { .until = UINT64_MAX,
				 .tid = tid,
				 .view = h->kernel.changes.at[0].view };
	const bool backdates = !h->has_exact_times;
	const struct change *thread, *process;
	const struct moment *kept;

	thread = change_at(hash_get(&h->threads, (u32)tid), time, backdates, &moment);
	moment.view.comm = thread ? thread->view.comm : NULL;
	moment.pid = thread ? thread->id : tid;
	process = change_at(hash_get(&h->processes, (u32)moment.pid), time, backdates, &moment);
	moment.view.user = process ? process->view.user : NULL;
	pthread_mutex_lock(&h->lock);
	kept = keep(h, &moment);
	pthread_mutex_unlock(&h->lock);
	return kept;
}

s32 history_running(const struct history *h, s32 cpu, u64 time, u64 *until)
{
	struct moment span = { .until = UINT64_MAX };
	const struct change *change = change_at(hash_get(&h->cpus, (u32)cpu), time, true, &span);

	*until = span.until;
	return change ? change->id : -1;
}
