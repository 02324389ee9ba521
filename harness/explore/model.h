/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * What a kernel knows of its threads and their memory, as plainly as it can be said. The expected
 * facts of a generated scenario come from here, so it must share no logic with lib/machine.
 *
 * There are few thread ids, so they are soon reused. A zeroed model has no threads.
 */
#ifndef PERFPROOF_HARNESS_EXPLORE_MODEL_H
#define PERFPROOF_HARNESS_EXPLORE_MODEL_H

#include "util/memory.h"

enum {
	NR_TASKS = 6,
	/* Above the kernel's largest, so that perf cannot take one for a live process. */
	FIRST_TID = 5000001,
};

struct model_map {
	u64 start, length, file_offset;
	const char *path;
};

struct model_memory {
	ARRAY(struct model_map) maps; /* the oldest first; a later one hides what it overlaps */
	bool has_lost_maps; /* by an exec. No record says so, and a reader may still have them */
};

struct task {
	bool is_alive;
	int tid, pid, parent_tid, parent_pid;
	const char *comm; /* NULL if no record has named it */
	bool was_sampled;
};

struct model {
	struct task tasks[NR_TASKS];
	struct model_memory memories[NR_TASKS]; /* by the place of the process's first thread */
};

/* A living thread. The first call makes one, as it was there before the recording began. */
struct task *model_choose_task(struct model *model, unsigned int choice);
/* A new thread or process, or NULL if every id is in use. */
struct task *model_clone(struct model *model, const struct task *parent, bool is_thread,
			 unsigned int choice);
/* These two return false, and change nothing, if the model cannot do it. */
bool model_exec(struct model *model, struct task *task, const char *comm);
bool model_exit(struct model *model, struct task *task);

struct model_memory *model_memory_of(struct model *model, const struct task *task);
/* NULL if nothing is mapped there. */
const struct model_map *model_map_at(const struct model_memory *memory, u64 address);
void model_free(struct model *model);

#endif
