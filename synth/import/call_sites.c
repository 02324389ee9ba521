// SPDX-License-Identifier: LGPL-2.1-or-later
#include "synth/import/call_sites.h"

#include "base/lines.h"

enum { OBJDUMP_SECONDS = 120 };

struct listing {
	struct call_sites *calls;
	const struct elf_file *program;
	const char *function; /* that the lines are in, or NULL */
	u64 start;
};

/* The "main" of "<main>:" or "<main+0x20>", without the dot of ppc64's first ABI; or NULL. */
static const char *name_in_brackets(char *text)
{
	char *name = strrchr(text, '<'), *end = name ? strchr(name, '>') : NULL, *offset;

	if (!end)
		return NULL;
	*end = '\0';
	offset = strstr(name, "+0x");
	if (offset)
		*offset = '\0';
	return name[1] == '.' ? name + 2 : name + 1;
}

static void add_if_call(struct listing *l, u64 address, const char *target)
{
	struct code code;
	unsigned int length;

	if (!elf_code(l->program, address, &code))
		return;
	length = l->calls->machine->call(code_cursor(&code, 0), false);
	if (length)
		append(&l->calls->all,
		       (struct call_site){ .caller = l->function,
					   .callee = target,
					   .return_offset = address + length - l->start });
}

/* "0000000000001040 <main>:" begins a function, and "1044: call 1030 <puts@plt>" is in it. */
static void read_line(struct listing *l, char *line)
{
	char *first = next_word(&line);
	const char *name = first ? name_in_brackets(line) : NULL;
	bool is_instruction = name && ends_with(first, ":");
	u64 address;

	if (!name || !parse_u64(strsep(&first, ":"), 16, &address))
		return;
	if (!is_instruction) {
		l->function = name;
		l->start = address;
	} else if (l->function) {
		add_if_call(l, address, name);
	}
}

static int disassemble(struct listing *l, const char *objdump, struct pp_error *error)
{
	struct arena *arena = &l->calls->arena;
	struct command command = { .seconds = OBJDUMP_SECONDS };
	struct process process;
	const char *rest;
	int result = 0;

	append(&command.words.all, objdump);
	words_add(&command.words, arena, "-d --no-show-raw-insn --");
	append(&command.words.all, l->program->path);
	process_run(&process, &command);
	if (process.ending != ENDED_BY_EXIT || process.code)
		result = fail(error,
			      "%s: %s cannot disassemble it%s; binutils-multiarch has one that can",
			      l->program->path, objdump, process_last_words(&process, arena));
	rest = text_string(&process.out);
	for (char *line; !result && (line = take_line(&rest, arena));)
		read_line(l, line + strspn(line, " "));
	process_free(&process);
	command_free(&command);
	return result;
}

int call_sites_read(struct call_sites *calls, const char *path, const char *objdump,
		    struct pp_error *error)
{
	struct elf_file program;
	struct listing listing = { .calls = calls, .program = &program };
	int result;

	*calls = (struct call_sites){ 0 };
	elf_version(EV_CURRENT);
	if (!elf_open(&program, path))
		return fail(error, "%s: there is no ELF file", path);
	calls->machine = stepped_machine_for(&program);
	if (calls->machine)
		result = disassemble(&listing, objdump, error);
	else
		result = fail(error, "%s: synth/machines.c has no row for its architecture", path);
	elf_close(&program);
	return result;
}

void call_sites_free(struct call_sites *calls)
{
	array_free(&calls->all);
	arena_free(&calls->arena);
}
