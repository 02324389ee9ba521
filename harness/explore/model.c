// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/explore/model.h"

struct task *model_choose_task(struct model *model, unsigned int choice)
{
	for (unsigned int i = 0; i < NR_TASKS; i++)
		if (model->tasks[(choice + i) % NR_TASKS].is_alive)
			return &model->tasks[(choice + i) % NR_TASKS];
	model->tasks[0] = (struct task){
		.is_alive = true,
		.tid = FIRST_TID,
		.pid = FIRST_TID,
		.parent_tid = FIRST_TID - 1,
		.parent_pid = FIRST_TID - 1,
	};
	return &model->tasks[0];
}

struct model_memory *model_memory_of(struct model *model, const struct task *task)
{
	return &model->memories[task->pid - FIRST_TID];
}

static unsigned int count_threads(const struct model *model, int pid)
{
	unsigned int count = 0;

	for (unsigned int i = 0; i < NR_TASKS; i++)
		count += model->tasks[i].is_alive && model->tasks[i].pid == pid;
	return count;
}

static void copy_memory(struct model_memory *to, const struct model_memory *from)
{
	to->maps.count = 0;
	to->has_lost_maps = from->has_lost_maps;
	array_for_each(map, &from->maps)
		append(&to->maps, *map);
}

struct task *model_clone(struct model *model, const struct task *parent, bool is_thread,
			 unsigned int choice)
{
	for (unsigned int i = 0; i < NR_TASKS; i++) {
		unsigned int place = (choice + i) % NR_TASKS;
		struct task *child = &model->tasks[place];
		int tid = FIRST_TID + (int)place;

		/* A process keeps its id until its last thread is gone. */
		if (child->is_alive || count_threads(model, tid))
			continue;
		*child = *parent;
		child->tid = tid;
		child->was_sampled = false;
		if (is_thread)
			return child;
		child->pid = tid;
		child->parent_tid = parent->tid;
		child->parent_pid = parent->pid;
		copy_memory(&model->memories[place], model_memory_of(model, parent));
		return child;
	}
	return NULL;
}

bool model_exec(struct model *model, struct task *task, const char *comm)
{
	struct model_memory *memory = model_memory_of(model, task);

	if (task->tid != task->pid || count_threads(model, task->pid) > 1)
		return false;
	task->comm = comm;
	memory->has_lost_maps |= memory->maps.count > 0;
	memory->maps.count = 0;
	return true;
}

/* The last thread stays, so that something can still happen. */
bool model_exit(struct model *model, struct task *task)
{
	for (const struct task *other = model->tasks; other < model->tasks + NR_TASKS; other++) {
		if (other != task && other->is_alive) {
			task->is_alive = false;
			return true;
		}
	}
	return false;
}

const struct model_map *model_map_at(const struct model_memory *memory, u64 address)
{
	const struct model_map *newest = NULL;

	array_for_each(map, &memory->maps)
		if (address >= map->start && address < map->start + map->length)
			newest = map;
	return newest;
}

void model_free(struct model *model)
{
	for (unsigned int i = 0; i < NR_TASKS; i++)
		array_free(&model->memories[i].maps);
}
