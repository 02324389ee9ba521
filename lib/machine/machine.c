// SPDX-License-Identifier: LGPL-2.1-or-later
#include "machine/machine.h"

#include "machine/huge_text.h"

struct thread {
	const char *comm;
	bool named; /* by a record, and not after its id */
};

struct process {
	struct maps *maps;
	/*
	 * From an exec until the process is seen in user space: its maps, laid over those that it
	 * had before. While the kernel is still in execve(), the user frames are the old program's.
	 */
	struct maps *during_exec;
	bool has_jit_code;
	struct image *jit; /* as in struct view */
};

void machine_init(struct machine *machine, const struct header *header, struct images *images)
{
	*machine = (struct machine){ .mapper = { .header = header, .images = images } };
}

void machine_free(struct machine *machine)
{
	hash_free(&machine->mapper.build_ids);
	hash_free(&machine->threads);
	hash_free(&machine->processes);
	hash_free(&machine->cgroups);
	string_pool_free(&machine->names);
	arena_free(&machine->pool.arena);
	arena_free(&machine->arena);
}

/* Threads and processes outlive their EXIT, as the kernel still samples their last moments. */
static void *find_or_add(struct machine *machine, struct hash *table, s32 id, size_t size)
{
	return hash_get_or_new(table, (u32)id, &machine->arena, size);
}

static struct process *process_of(struct machine *machine, s32 pid)
{
	return find_or_add(machine, &machine->processes, pid, sizeof(struct process));
}

static struct thread *thread_of(struct machine *machine, s32 tid)
{
	struct thread *thread = find_or_add(machine, &machine->threads, tid, sizeof(*thread));
	char name[sizeof(":-2147483648")];

	if (!thread || thread->comm)
		return thread;
	snprintf(name, sizeof(name), ":%d", tid);
	thread->comm = string_pool_add(&machine->names, tid ? name : "swapper");
	thread->named = !tid;
	return thread->comm ? thread : NULL;
}

static void replace(struct machine *machine, struct maps **maps, struct maps *with)
{
	struct maps *old = *maps;

	*maps = maps_hold(with);
	maps_release(&machine->pool, old);
}

static bool apply_comm(struct machine *machine, const struct record *record)
{
	struct thread *thread = thread_of(machine, record->comm.tid);
	struct process *process = process_of(machine, record->comm.pid);

	if (!thread || !process)
		return false;
	thread->comm = string_pool_add(&machine->names, record->comm.comm);
	thread->named = true;
	/* Without times, the new program's maps may have come before this record. */
	if (record->misc & MISC_COMM_EXEC && record->id.time) {
		replace(machine, &process->during_exec, process->maps);
		replace(machine, &process->maps, NULL);
		process->has_jit_code = false;
		process->jit = NULL;
	}
	return thread->comm;
}

/* The id may have been another's, so nothing is kept of what it had. */
static bool apply_fork(struct machine *machine, const struct record *record)
{
	struct thread *parent = thread_of(machine, record->task.ptid);
	struct thread *child = thread_of(machine, record->task.tid);
	struct process *from = process_of(machine, record->task.ppid);
	struct process *process = process_of(machine, record->task.pid);
	/* perf describes a process that was already running as a fork, followed by all its maps. */
	bool was_running = record->misc & MISC_FORK_EXEC;

	if (!parent || !child || !from || !process)
		return false;
	*child = parent->named ? *parent : (struct thread){ 0 };
	/* A new thread shares the maps of its process. */
	if (record->task.pid == record->task.ppid || record->task.pid != record->task.tid)
		return true;
	replace(machine, &process->during_exec, NULL);
	replace(machine, &process->maps, was_running ? NULL : from->maps);
	process->has_jit_code = from->has_jit_code && !was_running;
	process->jit = NULL;
	if (!process->has_jit_code)
		return true;
	process->jit = jit_image(&machine->mapper, record->task.pid);
	return process->jit && maps_make_distinct(&machine->pool, &process->maps);
}

static bool set_kernel(struct machine *machine, const struct map *map)
{
	machine->kernel = arena_copy(&machine->arena, map, sizeof(*map));
	return machine->kernel;
}

/* A copy of the kernel's entry code has the original's address for its offset, and so its names. */
static bool is_copy_of_kernel_code(const struct machine *machine, const struct map *map)
{
	const struct map *kernel = machine->kernel;

	return !map->image && kernel && map->offset >= kernel->start && map->offset < kernel->end;
}

static bool apply_kernel_mmap(struct machine *machine, const struct record *record)
{
	struct map map;

	if (!map_kernel(&machine->mapper, record, &map))
		return false;
	if (map.image && map.image->key.kind == IMAGE_KERNEL)
		return set_kernel(machine, &map);
	if (is_copy_of_kernel_code(machine, &map))
		map.image = machine->kernel->image;
	return !map.image || maps_insert(&machine->pool, &machine->modules, &map);
}

static bool insert_user_map(struct machine *machine, struct process *process, const struct map *map)
{
	if (!maps_insert(&machine->pool, &process->maps, map))
		return false;
	return !process->during_exec || maps_insert(&machine->pool, &process->during_exec, map);
}

/* A child that changes the protection of inherited code maps it anew, but does not list it. */
static void keep_inherited_names(const struct process *process, struct map *map)
{
	const struct map *old = maps_find(process->maps, map->start);

	if (old && old->image->key.kind == IMAGE_JIT)
		map->jit = old->image == map->image ? old->jit : old->image;
}

static bool apply_user_mmap(struct machine *machine, const struct record *record)
{
	struct process *process = process_of(machine, record->mmap.pid);
	struct map map;

	if (!process || !map_user(&machine->mapper, record, &map))
		return false;
	huge_text_adopt(process->maps, &map);
	if (map.image->key.kind == IMAGE_JIT) {
		process->has_jit_code = true;
		keep_inherited_names(process, &map);
	}
	do {
		if (!insert_user_map(machine, process, &map))
			return false;
	} while (huge_text_below(process->maps, &map));
	return true;
}

/*
 * "perf inject -B" writes a map where a call chain first needs it, and mixes its mode with that of
 * the sample. Any map, also the kernel's, can so be marked as a guest's or a hypervisor's.
 */
static bool apply_mmap(struct machine *machine, const struct record *record)
{
	enum cpu_mode mode = record_mode(record);

	if (mode == MODE_GUEST_KERNEL)
		machine->has_guests = true;
	if (machine->has_guests && (mode == MODE_GUEST_KERNEL || mode == MODE_GUEST_USER))
		return true;
	if (mode == MODE_KERNEL || is_kernel_map(record))
		return apply_kernel_mmap(machine, record);
	return apply_user_mmap(machine, record);
}

/* "perf inject --guest-data" lists the guests' events before it gives their records. */
static void note_guests(struct machine *machine, const struct record *record)
{
	for (u64 i = 0; record->id_index.has_guests && i < record->id_index.count; i++)
		if (record->id_index.at[i].machine_pid)
			machine->has_guests = true;
}

static void end_exec(struct machine *machine, s32 pid)
{
	struct process *process = hash_get(&machine->processes, (u32)pid);

	if (process && process->during_exec)
		replace(machine, &process->during_exec, NULL);
}

bool machine_apply(struct machine *machine, const struct record *record)
{
	const char *name;
	struct map map;

	switch (record->type) {
	case RECORD_MMAP:
	case RECORD_MMAP2:
		return apply_mmap(machine, record);
	case RECORD_COMM:
		return apply_comm(machine, record);
	case RECORD_FORK:
		return apply_fork(machine, record);
	case RECORD_SAMPLE:
		if (record_mode(record) == MODE_USER)
			end_exec(machine, record->id.pid);
		return true;
	case RECORD_ID_INDEX:
		note_guests(machine, record);
		return true;
	case RECORD_KSYMBOL:
		return map_kernel_code(&machine->mapper, record, &map) &&
		       maps_insert(&machine->pool, &machine->modules, &map);
	case RECORD_CGROUP:
		name = string_pool_add(&machine->names, record->named.name);
		return name && hash_set(&machine->cgroups, record->named.id, (void *)name);
	default:
		return true;
	}
}

bool machine_view(struct machine *machine, s32 pid, s32 tid, struct view *view)
{
	struct process *process = hash_get(&machine->processes, (u32)pid);
	struct thread *thread = thread_of(machine, tid);
	struct map map;

	if (!thread || (!machine->kernel &&
			!(map_default_kernel(&machine->mapper, &map) && set_kernel(machine, &map))))
		return false;
	*view = (struct view){ .comm = thread->comm,
			       .modules = machine->modules,
			       .kernel = machine->kernel };
	if (process) {
		view->user = process->during_exec ? process->during_exec : process->maps;
		view->jit = process->jit;
	}
	return true;
}

const char *machine_cgroup(const struct machine *machine, u64 id)
{
	return hash_get(&machine->cgroups, id);
}
