// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/scenario/thread_history.h"

#include "util/memory.h"

struct past_thread {
	size_t name_length;
	bool has_ended;
};

static struct past_thread *thread_of(struct thread_history *history, s32 tid)
{
	struct past_thread *thread = hash_get(&history->threads, (u32)tid);

	if (!thread) {
		thread = must(arena_alloc(&history->arena, sizeof(*thread)));
		(void)must(hash_add(&history->threads, (u32)tid, thread));
	}
	return thread;
}

static void add_fork(struct thread_history *history, const struct record *fork)
{
	*thread_of(history, fork->task.tid) = (struct past_thread){
		.name_length = thread_of(history, fork->task.ptid)->name_length,
	};
	history->has_late_thread |= thread_of(history, fork->task.pid)->has_ended;
}

static void add_name(struct thread_history *history, const struct record *naming)
{
	struct past_thread *thread = thread_of(history, naming->comm.tid);
	size_t length = strlen(naming->comm.comm);

	history->has_shorter_name |= length < thread->name_length;
	thread->name_length = length;
}

static void add_map(struct thread_history *history, const struct mmap_record *map)
{
	const u64 key = hash_mix(map->start, (u32)map->pid);

	if (hash_get(&history->map_starts, key))
		history->has_replaced_map = true;
	else
		(void)must(hash_add(&history->map_starts, key, history));
}

void thread_history_add(struct thread_history *history, const struct record *record)
{
	if (record->type == RECORD_FORK)
		add_fork(history, record);
	else if (record->type == RECORD_COMM)
		add_name(history, record);
	else if (record->type == RECORD_MMAP || record->type == RECORD_MMAP2)
		add_map(history, &record->mmap);
	else if (record->type == RECORD_EXIT)
		thread_of(history, record->task.tid)->has_ended = true;
}

void thread_history_free(struct thread_history *history)
{
	hash_free(&history->threads);
	hash_free(&history->map_starts);
	arena_free(&history->arena);
}
