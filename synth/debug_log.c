// SPDX-License-Identifier: LGPL-2.1-or-later
/*
 * Each thread has a file, named after its id. An instruction is this line, in which the numbers are
 * flags, the pc, more flags, and flags whose low bits count the instructions of the block:
 *
 *	Trace 0: 0x7fde14000100 [0000000001009331/000000550283cc40/00000001/00000201] main
 *
 * If they were asked for, the registers follow, three on a line, up to the line "PSTATE=...".
 */
#include "synth/debug_log.h"

#include <errno.h>
#include <sys/statvfs.h>

#include "synth/a64_access.h"
#include "synth/code_layout.h"

#define LOG_PREFIX "debug-"
enum { BLOCK_COUNT_MASK = 0x1ff, FULL_DISK_BYTES = 1 << 20 };

struct thread_log {
	u64 order; /* of its creation */
	const char *path;
};

struct converter {
	struct synth_output *out;
	const char *folder;
	struct code_layout layout;
	struct hash mapped; /* the placed_code that "maps" has */
	FILE *maps, *entries;
	/* The last instruction and its access, held back until it is certain that it ran. */
	struct log_entry held[2];
	size_t nr_held;
	u64 registers[A64_REGISTERS];
};

void debug_log_request(struct command *qemu, struct arena *arena, const char *folder,
		       bool with_memory)
{
	/* QEMU 8.1 renamed this setting. As a variable, the name that is not known is ignored. */
	static const char *const one_instruction[] = { "QEMU_SINGLESTEP", "QEMU_ONE_INSN_PER_TB" };

	for (size_t i = 0; i < ARRAY_SIZE(one_instruction); i++) {
		append(&qemu->environment.all, format(arena, "%s=1", one_instruction[i]));
		append(&qemu->words.all, "-U");
		append(&qemu->words.all, one_instruction[i]);
	}
	append(&qemu->words.all, "-d");
	append(&qemu->words.all,
	       format(arena, "tid,page,strace,nochain,exec%s", with_memory ? ",cpu" : ""));
	append(&qemu->words.all, "-D");
	append(&qemu->words.all, format(arena, "%s/" LOG_PREFIX "%%d", folder));
}

static void read_log(struct converter *c, const char *path,
		     void (*take)(struct converter *c, const char *line))
{
	FILE *log = fopen(path, "re");
	char *line = NULL;
	size_t room = 0;

	while (log && !synth_failed(c->out) && getline(&line, &room, log) > 0)
		take(c, line);
	if (!log || ferror(log))
		(void)synth_fail(c->out, "%s: %s", path, strerror(errno));
	if (log)
		fclose(log);
	free(line);
}

static bool starts_process(const char *line)
{
	const char *call = line + strspn(line, "0123456789");

	return starts_with(call, " clone(") && !strstr(call, "CLONE_THREAD");
}

static void learn_layout(struct converter *c, const char *line)
{
	/* Nearly every line is an instruction or its registers. */
	if (*line == 'T' || *line == 'X' || *line == 'P')
		return;
	if (starts_process(line))
		(void)synth_fail(
			c->out,
			"%s starts another process, and a QEMU that loads no plugin logs the two as one. Use a program that does not fork, or a QEMU with plugins, from 7.2 to 8.2",
			c->out->options->program.all.at[0]);
	code_layout_learn(&c->layout, line);
}

static void write_held(struct converter *c)
{
	fwrite(c->held, sizeof(*c->held), c->nr_held, c->entries);
	c->nr_held = 0;
}

/* False if the line is not as the top of this file shows it, for a block of one instruction. */
static bool parse_trace(const char *line, u64 *pc)
{
	const char *first = strchr(line, '/'), *last;
	char *rest;

	if (!first)
		return false;
	*pc = strtoull(first + 1, &rest, 16);
	last = *rest == '/' ? strchr(rest + 1, '/') : NULL;
	return last && (strtoull(last + 1, NULL, 16) & BLOCK_COUNT_MASK) == 1;
}

/* Code of no file is left out. */
static void hold_instruction(struct converter *c, const char *line)
{
	struct placed_code *code;
	struct cursor bytes;
	u64 pc, offset;

	write_held(c);
	if (!parse_trace(line, &pc)) {
		(void)synth_fail(c->out,
				 "expected one instruction in this line of QEMU's log: %.*s",
				 (int)strcspn(line, "\n"), line);
		return;
	}
	code = code_layout_find(&c->layout, pc);
	if (!code)
		return;
	offset = pc - code->start + code->offset;
	if (!hash_get(&c->mapped, (uintptr_t)code)) {
		(void)must(hash_add(&c->mapped, (uintptr_t)code, code));
		fprintf(c->maps, "%" PRIx64 " %" PRIx64 " %s\n", pc, offset, code->path);
	}
	bytes = cursor_at(code->file.bytes, offset, code->file.format);
	c->held[c->nr_held++] = (struct log_entry){
		.address = pc,
		.opcode = cursor_u32(&bytes),
		.kind = LOG_INSTRUCTION,
	};
}

/* Such as "X29=0000005502821e40 X30=0000000000400190  SP=0000005502821e40". */
static void read_registers(struct converter *c, const char *line)
{
	enum { NAME_LENGTH = 3 };

	for (const char *equals = line + NAME_LENGTH - 1; (equals = strchr(equals + 1, '='));) {
		const char *name = equals - NAME_LENGTH;
		u64 number = *name == 'X' ? strtoull(name + 1, NULL, 10) : A64_REGISTERS;

		if (starts_with(name, " SP"))
			number = A64_SP;
		if (number < A64_REGISTERS)
			c->registers[number] = strtoull(equals + 1, NULL, 16);
	}
}

static void follow_execution(struct converter *c, const char *line)
{
	if (starts_with(line, "Trace "))
		hold_instruction(c, line);
	else if (starts_with(line, " PC=") || (*line == 'X' && strchr(line, '=')))
		read_registers(c, line);
	else if (starts_with(line, "PSTATE=") && c->nr_held == 1)
		c->nr_held += a64_access(&c->held[0], c->registers, &c->held[1]);
	else if (starts_with(line, "Stopped execution of TB chain before"))
		c->nr_held = 0;
}

static FILE *create(struct converter *c, const char *name)
{
	const char *path = format(&c->out->arena, "%s/%s", c->folder, name);
	FILE *file = fopen(path, "we");

	if (!file)
		(void)synth_fail(c->out, "%s: %s", path, strerror(errno));
	return file;
}

static void finish(struct converter *c, FILE *file)
{
	bool failed = ferror(file);

	if (fclose(file) != 0 || failed)
		(void)synth_fail(c->out, "cannot write in %s: %s", c->folder, strerror(errno));
}

static void convert_thread(struct converter *c, const char *path, size_t index)
{
	c->entries = create(c, format(&c->out->arena, "%zu", index));
	if (!c->entries)
		return;
	read_log(c, path, follow_execution);
	write_held(c);
	finish(c, c->entries);
}

static u32 thread_id(const char *path)
{
	return (u32)strtoul(last_component(path) + strlen(LOG_PREFIX), NULL, 10);
}

/* Only the first thread's log tells of the loading of the program, and it does so at once. */
static bool is_first_thread(const char *path)
{
	FILE *log = fopen(path, "re");
	char *line = NULL;
	size_t room = 0;
	bool found = false;

	while (log && !found && getline(&line, &room, log) > 0 && !starts_with(line, "Trace "))
		found = starts_with(line, "start_code ");
	if (log)
		fclose(log);
	free(line);
	return found;
}

/* QEMU does not say when it cannot write its log. */
static bool has_filled_disk(const char *folder)
{
	struct statvfs disk;

	return statvfs(folder, &disk) == 0 && disk.f_blocks &&
	       (u64)disk.f_bavail * disk.f_frsize < FULL_DISK_BYTES;
}

bool debug_log_convert(struct synth_output *out, const char *folder)
{
	struct converter c = { .out = out, .folder = folder, .layout = { .out = out } };
	ARRAY(struct thread_log) logs = { 0 };
	struct words paths = { 0 };
	u32 first = 0;

	if (has_filled_disk(folder))
		return synth_fail(out, "QEMU's log has filled %s; set TMPDIR to a larger disk",
				  folder);
	words_add_paths(&paths, &out->arena, folder, LOG_PREFIX "*");
	array_for_each(path, &paths.all)
		if (is_first_thread(*path))
			first = thread_id(*path);
	/* Ids rise from the first thread's, and may wrap round. */
	array_for_each(path, &paths.all)
		append(&logs, (struct thread_log){ .order = (u32)(thread_id(*path) - first),
						   .path = *path });
	(void)must(array_sort_by_key(&logs));

	array_for_each(log, &logs)
		read_log(&c, log->path, learn_layout);
	c.maps = create(&c, "maps");
	for (size_t i = 0; c.maps && i < logs.count; i++)
		convert_thread(&c, logs.at[i].path, i);
	if (c.maps)
		finish(&c, c.maps);

	code_layout_free(&c.layout);
	hash_free(&c.mapped);
	array_free(&logs);
	array_free(&paths.all);
	return !synth_failed(out);
}
