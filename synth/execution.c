// SPDX-License-Identifier: LGPL-2.1-or-later
#include "synth/execution.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/personality.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/lines.h"
#include "synth/a64.h"
#include "synth/debug_log.h"

#define QUERY_PERSONALITY 0xffffffff

enum { SWITCH_CYCLES = 200, SETUP_NANOSECONDS = 9000, MOST_SECONDS = 3600 };

static const char *find_plugin(struct arena *arena)
{
	const char *self = own_path(arena);
	const char *built = path_beside(arena, self ? self : "", "execution-log.so");

	if (access(built, F_OK) == 0)
		return built;
	return path_beside(arena, built, "../lib/perfproof/execution-log.so");
}

/* The environment and the program's name lie on its stack, and so are kept the same. */
static void start_command(struct execution *e, struct command *qemu)
{
	struct arena *arena = &e->out->arena;

	*qemu = (struct command){ .seconds = MOST_SECONDS };
	for (char **variable = environ; *variable; variable++)
		append(&qemu->environment.all,
		       format(arena, "%.*s", (int)strcspn(*variable, "="), *variable));
	/*
	 * Without a reserved range, newer versions let the host place the libraries, among what
	 * QEMU's own threads have mapped by then.
	 */
	words_add(&qemu->words, arena, "qemu-aarch64 -seed 1 -R 64G -L");
	append(&qemu->words.all, e->out->root ?: "/");
}

/* Adds the program to the command, runs it and frees it. */
static void run_command(struct execution *e, struct command *qemu, struct process *process)
{
	const struct words *program = &e->out->options->program;
	const char *name = program->all.at[0];
	int persona = personality(QUERY_PERSONALITY);

	append(&qemu->words.all, strchr(name, '/') ? name : e->out->program);
	for (size_t i = 1; i < program->all.count; i++)
		append(&qemu->words.all, program->all.at[i]);
	/* Newer versions of QEMU let the host choose the program's addresses. */
	personality((unsigned long)persona | ADDR_NO_RANDOMIZE);
	process_run(process, qemu);
	personality((unsigned long)persona);
	command_free(qemu);
}

/* False, with @process freed, if QEMU stopped before the program began, for want of the plugin. */
static bool run_with_plugin(struct execution *e, bool with_memory, struct process *process)
{
	struct arena *arena = &e->out->arena;
	struct command qemu;

	start_command(e, &qemu);
	append(&qemu.words.all, "-plugin");
	append(&qemu.words.all, format(arena, "%s,to=%s,memory=%s", find_plugin(arena), e->folder,
				       with_memory ? "on" : "off"));
	run_command(e, &qemu, process);
	if (access(format(arena, "%s/maps", e->folder), F_OK) == 0)
		return true;
	process_free(process);
	return false;
}

/*
 * Leaves the files of plugin/log.h in the folder. The plugin is by far the quicker way to them, but
 * a static QEMU loads none, and QEMU 9.0 changed the interface.
 */
static bool emulate(struct execution *e, bool with_memory)
{
	struct synth_output *out = e->out;
	struct process process;
	struct command qemu;
	bool has_plugin = run_with_plugin(e, with_memory, &process);

	if (!has_plugin) {
		start_command(e, &qemu);
		debug_log_request(&qemu, &out->arena, e->folder, with_memory);
		run_command(e, &qemu, &process);
	}
	fputs(text_string(&process.out), stdout);
	fputs(text_string(&process.err), stderr);
	if (process.ending == NEVER_STARTED)
		(void)synth_fail(out, "cannot run qemu-aarch64, from the package qemu-user: %s",
				 strerror(process.code));
	else if (process.ending != ENDED_BY_EXIT)
		(void)synth_fail(out, "%s did not exit by itself, so its log is not whole",
				 out->options->program.all.at[0]);
	else
		synth_note_ending(out, false, process.code);
	process_free(&process);
	return !synth_failed(out) && (has_plugin || debug_log_convert(out, e->folder));
}

static bool load_thread(struct execution *e)
{
	int fd = open(format(&e->out->arena, "%s/%zu", e->folder, e->threads.count),
		      O_RDONLY | O_CLOEXEC);
	const struct log_entry *log = NULL;
	struct logged_thread thread = { 0 };
	struct stat st;

	if (fd < 0)
		return false;
	if (fstat(fd, &st) == 0 && st.st_size)
		log = mmap(NULL, (size_t)st.st_size, PROT_READ, MAP_PRIVATE, fd, 0);
	close(fd);
	if (log == MAP_FAILED)
		return synth_fail(e->out, "cannot map the execution log: %s", strerror(errno));
	if (log)
		thread = (struct logged_thread){
			.next = log,
			.end = log + (size_t)st.st_size / sizeof(*log),
			.mapping = { .data = (const u8 *)log, .size = (size_t)st.st_size },
		};
	append(&e->threads, thread);
	return true;
}

bool execution_run(struct execution *e, struct synth_output *out,
		   const struct schedule_options *options, bool with_memory)
{
	*e = (struct execution){ .out = out, .options = options, .random = options->seed };
	if (out->binary.arch != &arch_arm64 || out->binary.format.big_endian)
		return synth_fail(out, "%s: not a little-endian arm64 program",
				  out->options->program.all.at[0]);
	synth_choose_root(out, "aarch64-linux-gnu");
	e->cpu_free_at = must(arena_array(&out->arena, options->cpus.count, sizeof(u64)));
	e->folder = make_scratch_folder(&out->arena, &out->error);
	if (!e->folder || !emulate(e, with_memory))
		return false;
	while (load_thread(e))
		continue;
	if (!e->threads.count || !e->threads.at[0].next)
		(void)synth_fail(out,
				 "QEMU did not run %s; --root gives the folder with its libraries",
				 out->options->program.all.at[0]);
	return !synth_failed(out);
}

void execution_free(struct execution *e)
{
	array_for_each(thread, &e->threads)
		if (thread->mapping.data)
			munmap((void *)thread->mapping.data, thread->mapping.size);
	array_free(&e->threads);
	if (e->folder)
		remove_tree(e->folder);
}

struct placed_file {
	const char *path;
	u64 start, end;
};

static void map_files(struct execution *e, struct lines *lines, struct sample_id id)
{
	ARRAY(struct placed_file) placed = { 0 };
	u64 address, offset, bias;
	struct elf_file file;

	for (char *line; (line = lines_next(lines)) && parse_u64(next_word(&line), 16, &address) &&
			 parse_u64(next_word(&line), 16, &offset);) {
		const char *known = NULL;

		array_for_each(other, &placed)
			if (address >= other->start && address < other->end)
				known = other->path;
		if (known && !same_string(known, line))
			(void)synth_fail(e->out,
					 "%s ran where %s had; synth cannot tell them apart", line,
					 known);
		if (known || !elf_open(&file, line))
			continue;
		bias = synth_map(e->out, id, &file, synth_path(e->out, line), address, offset);
		array_for_each(segment, &file.segments)
			if (segment->executable)
				append(&placed,
				       (struct placed_file){
					       .path = line,
					       .start = bias + segment->address,
					       .end = bias + segment->address + segment->size,
				       });
		elf_close(&file);
	}
	array_free(&placed);
}

void execution_describe(struct execution *e, bool with_maps)
{
	struct synth_output *out = e->out;
	struct sample_id first = {
		.pid = SYNTH_PID,
		.tid = SYNTH_PID,
		.time = SYNTH_START - SETUP_NANOSECONDS,
		.cpu = (s32)e->options->cpus.at[0],
	};
	struct sample_id id = first;
	struct lines lines;

	synth_add_task(out, first, NULL, out->program);
	if (with_maps && !synth_failed(out) &&
	    lines_open(&lines, format(&out->arena, "%s/maps", e->folder), &out->error) == 0) {
		map_files(e, &lines, first);
		lines_close(&lines);
	}
	for (id.time++; ++id.tid < SYNTH_PID + (s32)e->threads.count;)
		synth_add_task(out, id, &first, NULL);
}

/* One of those that can start first. NULL if all have ended. */
static struct logged_thread *choose_thread(struct execution *e, u64 now)
{
	struct logged_thread *chosen = NULL;
	u64 equals = 0;

	array_for_each(thread, &e->threads) {
		int order = -1;

		if (chosen)
			order = COMPARE(MAX(thread->free_at, now), MAX(chosen->free_at, now));
		if (thread->next == thread->end || order > 0)
			continue;
		equals = order < 0 ? 1 : equals + 1;
		if (!synth_random(&e->random, equals))
			chosen = thread;
	}
	return chosen;
}

bool execution_next_slice(struct execution *e, struct slice *slice)
{
	size_t cpu = (size_t)synth_random(&e->random, e->options->cpus.count);
	u64 wanted = e->options->slice / 2 + synth_random(&e->random, e->options->slice), count = 0;
	const struct log_entry *last = NULL;
	struct logged_thread *thread;

	for (size_t i = 0; i < e->options->cpus.count; i++)
		if (e->cpu_free_at[i] < e->cpu_free_at[cpu])
			cpu = i;
	thread = choose_thread(e, e->cpu_free_at[cpu]);
	if (!thread)
		return false;
	*slice = (struct slice){
		.cpu = cpu,
		.thread = (size_t)(thread - e->threads.at),
		.start = MAX(thread->free_at, e->cpu_free_at[cpu]),
		.first = thread->next,
		.last_of_thread = thread->end,
	};
	slice->id = (struct sample_id){
		.pid = SYNTH_PID,
		.tid = SYNTH_PID + (s32)slice->thread,
		.cpu = (s32)e->options->cpus.at[cpu],
	};
	for (; thread->next < thread->end; thread->next++) {
		if (thread->next->kind != LOG_INSTRUCTION)
			continue;
		if (count >= wanted && last && a64_kind(last->opcode) == A64_OTHER &&
		    thread->next->address == last->address + 4)
			break;
		last = thread->next;
		count++;
	}
	slice->end = thread->next;
	/* The CPU is kept a little longer, so that the thread tends to move. */
	thread->free_at = slice->start + count + SWITCH_CYCLES;
	e->cpu_free_at[cpu] = thread->free_at + synth_random(&e->random, wanted + 1);
	return true;
}
