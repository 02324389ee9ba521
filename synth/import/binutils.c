// SPDX-License-Identifier: LGPL-2.1-or-later
#include "synth/import/binutils.h"

#include "base/lines.h"
#include "util/paths.h"
#include "util/process.h"

enum { MOST_SECONDS = 120 };

const char *listing_ask(struct listing *l, const char *program, const char *options,
			struct pp_error *error)
{
	struct command command = { .seconds = MOST_SECONDS };
	const char *output = NULL;
	struct process process;

	append(&command.words.all, program);
	words_add(&command.words, &l->arena, options);
	append(&command.words.all, absolute_path(&l->arena, l->path));
	append(&command.environment.all, "DEBUGINFOD_URLS");
	process_run(&process, &command);
	if (process.ending == NEVER_STARTED)
		(void)fail(error, "cannot run %s: %s", program, strerror(process.code));
	else if (process.ending != ENDED_BY_EXIT || process.code)
		(void)fail(error,
			   "%s: %s cannot read it%s; binutils-multiarch knows every architecture",
			   l->path, program, process_last_words(&process, &l->arena));
	else
		output = keep_text(&l->arena, &process.out);
	process_free(&process);
	command_free(&command);
	return output;
}

/* The "main" of "<main>", without the dot of ppc64's first ABI; or NULL. */
static char *name_in_brackets(char *text)
{
	char *name = strchr(text, '<'), *end = strrchr(text, '>');

	if (!name || !end || end < name)
		return NULL;
	*end = '\0';
	return name[1] == '.' ? name + 2 : name + 1;
}

/* "0000000000001040 <main>:" begins a function, and "1044: call 1030 <puts@plt>" is in it. */
static void read_line(struct listing *l, struct listed_instruction *next, char *line)
{
	char *first = next_word(&line), *name = first ? name_in_brackets(line) : NULL;
	bool is_instruction = first && ends_with(first, ":");

	if (!first || !parse_u64(strsep(&first, ":"), 16, &next->address))
		return;
	if (!is_instruction) {
		next->function = name;
		next->start = next->address;
		return;
	}
	if (name && strstr(name, "+0x"))
		*strstr(name, "+0x") = '\0';
	next->target = name;
	if (next->function)
		append(&l->instructions, *next);
}

int listing_read_instructions(struct listing *l, struct pp_error *error)
{
	const char *rest = listing_ask(l, l->objdump, "-dC --no-show-raw-insn", error);
	struct listed_instruction next = { 0 };

	for (char *line; rest && (line = take_line(&rest, &l->arena));)
		read_line(l, &next, line);
	return rest ? 0 : -1;
}

int listing_read_symbols(struct listing *l, struct pp_error *error)
{
	const char *rest = listing_ask(l, "nm", "-nSC --defined-only", error);

	for (char *line; rest && (line = take_line(&rest, &l->arena));) {
		const char *address = next_word(&line), *size = next_word(&line);
		const char *type = next_word(&line);
		struct listed_symbol symbol = { .name = line };

		if (!type || type[1] || !parse_u64(address, 16, &symbol.address) ||
		    !parse_u64(size, 16, &symbol.size))
			continue;
		symbol.type = *type;
		append(&l->symbols, symbol);
	}
	return rest ? 0 : -1;
}

void listing_free(struct listing *l)
{
	array_free(&l->instructions);
	array_free(&l->symbols);
	arena_free(&l->arena);
}
