// SPDX-License-Identifier: LGPL-2.1-or-later
/* The steps that change threads and their memory. */
#include <sys/mman.h>

#include "harness/explore/library.h"
#include "harness/explore/steps.h"

enum {
	PAGE = 4096,
	/* Maps lie so close together that they often touch and overlap. */
	PAGES_OF_STARTS = 12,
	MOST_MAP_PAGES = 8,
	PAGES_OF_OFFSETS = 3,
	DEVICE_BITS = 12,
	OTHER_FILE_ONE_IN = 3,
};

static const char *choose_comm(const struct recorder *r)
{
	static const char *const plain[] = { WANTED_COMM, "shell", "daemon", "make" };
	static const char *const odd[] = { WANTED_COMM,	      "x",
					   "fifteen-letters", "two words",
					   "kworker/u8:1",    "(sd-pam)",
					   "worker2" };

	if (sketch_has(r->setup->sketch, WITH_ODD_NAMES))
		return chance_of(r->step->seed, "comm", odd);
	return chance_of(r->step->seed, "comm", plain);
}

static const char *choose_path(const struct recorder *r)
{
	static const char *const plain[] = { "/w/one", "/w/two", "/w/libthree.so", "/w/four" };
	static const char *const odd[] = { "/a", "/w/seven", "/w/with space.so", "/w/libc++.so.1.0",
					   "/w/a/long/way/down/to/a-library-with-a-long-name.so" };

	if (sketch_has(r->setup->sketch, WITH_LIBRARY) &&
	    !chance_one_in(r->step->seed, "other", OTHER_FILE_ONE_IN))
		return LIBRARY_PATH;
	if (r->setup->program && chance_one_in(r->step->seed, "program", 2))
		return PROGRAM_PATH;
	if (sketch_has(r->setup->sketch, WITH_ODD_NAMES))
		return chance_of(r->step->seed, "path", odd);
	return chance_of(r->step->seed, "path", plain);
}

/* The last two of each cross a power of two. */
static u64 lowest_address(const struct setup *setup)
{
	static const u64 narrow[] = { 0x10000, 0x3fff8000, 0x6fff8000 };
	static const u64 wide[] = { 0x400000, 0x7f1234560000, 0x7fff8000, 0xffff8000 };

	if (setup->is_32_bit)
		return chance_of(setup->sketch->seed, "base", narrow);
	return chance_of(setup->sketch->seed, "base", wide);
}

static void add_thread(struct recorder *r, const struct task *task)
{
	recorder_number(r, "pid", (u64)task->pid);
	recorder_number(r, "tid", (u64)task->tid);
}

/* A file is the same one each time that it is mapped. */
static void add_file_identity(struct recorder *r, const char *path)
{
	u64 seed = chance_any(r->setup->sketch->seed, path);

	recorder_number(r, "major", chance_edge(seed, "major", DEVICE_BITS));
	recorder_number(r, "minor", chance_edge(seed, "minor", DEVICE_BITS));
	recorder_number(r, "inode", chance_any(seed, "inode"));
	recorder_number(r, "generation", chance_edge(seed, "generation", 32));
	recorder_number(r, "prot", PROT_READ | PROT_EXEC);
	recorder_number(r, "flags", MAP_PRIVATE);
}

void map_file(struct recorder *r, struct model_map map)
{
	const bool is_mmap2 = sketch_has(r->setup->sketch, WITH_MMAP2);
	struct model_memory *memory = model_memory_of(&r->model, r->task);

	append(&memory->maps, map);
	if (!words_contain(&r->mapped_paths, map.path))
		append(&r->mapped_paths.all, map.path);
	recorder_begin(r, is_mmap2 ? "MMAP2" : "MMAP", IN_USER_SPACE);
	add_thread(r, r->task);
	text_printf(&r->line, " start=%#" PRIx64 " length=%#" PRIx64 " file_offset=%#" PRIx64,
		    map.start, map.length, map.file_offset);
	if (is_mmap2)
		add_file_identity(r, map.path);
	if (r->query->is_in_place)
		text_printf(&r->line, " path=symfs%s", map.path);
	else
		text_printf(&r->line, " path=\"%s\"", map.path);
	recorder_end(r);
}

void step_map(struct recorder *r)
{
	const u64 seed = r->step->seed;
	const struct model_map map = {
		.start = lowest_address(r->setup) +
			 (u64)PAGE * chance_below(seed, "start", PAGES_OF_STARTS),
		.length = (u64)PAGE * (1 + chance_below(seed, "length", MOST_MAP_PAGES)),
		.file_offset = (u64)PAGE * chance_below(seed, "offset", PAGES_OF_OFFSETS),
		.path = choose_path(r),
	};

	map_file(r, map);
}

static void write_task(struct recorder *r, const char *type, const struct task *task, int ppid,
		       int ptid)
{
	recorder_begin(r, type, 0);
	add_thread(r, task);
	recorder_number(r, "ppid", (u64)ppid);
	recorder_number(r, "ptid", (u64)ptid);
	recorder_number(r, "time", r->step->time);
	recorder_end(r);
}

void step_clone(struct recorder *r)
{
	const struct task *child = model_clone(&r->model, r->task, r->step->kind == STEP_THREAD,
					       chance_below(r->step->seed, "child", NR_TASKS));

	if (child)
		write_task(r, "FORK", child, r->task->pid, r->task->tid);
}

void step_exit(struct recorder *r)
{
	if (model_exit(&r->model, r->task))
		write_task(r, "EXIT", r->task, r->task->parent_pid, r->task->parent_tid);
}

static void write_comm(struct recorder *r, bool is_exec)
{
	recorder_begin(r, "COMM", is_exec ? BY_EXEC : 0);
	add_thread(r, r->task);
	text_printf(&r->line, " comm=\"%s\"", r->task->comm);
	if (is_exec)
		recorder_means_number(r, "exec", 1);
	recorder_end(r);
}

/* A report may give a thread's first name to its earlier samples too, and may not. */
static bool would_leave_name_open(const struct recorder *r)
{
	return r->query->sorts_by_comm && !r->task->comm && r->task->was_sampled;
}

void step_exec(struct recorder *r)
{
	if (!would_leave_name_open(r) && model_exec(&r->model, r->task, choose_comm(r)))
		write_comm(r, true);
}

void step_rename(struct recorder *r)
{
	if (would_leave_name_open(r))
		return;
	r->task->comm = choose_comm(r);
	write_comm(r, false);
}
