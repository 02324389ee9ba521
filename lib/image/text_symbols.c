// SPDX-License-Identifier: LGPL-2.1-or-later
#include "image/text_symbols.h"

#include <ctype.h>

enum { PAGE = 4096 };

static int note_mistake(const struct lines *lines, int result, const char *form,
			struct pp_error *error)
{
	if (!result) {
		lines_format_error(lines, error, "expected \"%s\"", form);
		error->kind = PP_ERROR_DAMAGED;
	}
	return -1;
}

/*
 * The text has no sizes, so a symbol reaches to the next. But one gets only a page or two if it is
 * the last, or if the next is in the other half of the address space: per-CPU variables are listed
 * at their offsets from 0, and the last of those must not cover all of user space.
 */
static void end_groups(struct symbols *symbols)
{
	array_for_each(symbol, &symbols->all) {
		bool is_last = symbol + 1 == symbols->all.at + symbols->all.count;

		if (!is_last && !((symbol->start ^ symbol[1].start) & UPPER_HALF))
			continue;
		if (symbol->start < UINT64_MAX - 2 * PAGE)
			symbol->end = ROUND_UP(symbol->start, PAGE) + PAGE;
	}
}

static bool finish_table(struct symbols *symbols)
{
	if (!array_sort_by_key(&symbols->all))
		return false;
	end_groups(symbols);
	return symbols_sort(symbols);
}

/* The letters are those of nm(1). */
static enum binding binding_of(char type)
{
	if (type == 'W')
		return BINDING_WEAK;
	return isupper((u8)type) ? BINDING_GLOBAL : BINDING_LOCAL;
}

/* An assembler's own marks: "$x" says that code follows, and ".L1" and "L0" are local labels. */
static bool is_assembler_mark(const char *name)
{
	return *name == '$' || starts_with(name, ".L") || starts_with(name, "L0");
}

int read_kallsyms(struct lines *lines, struct symbols *kernel, struct symbols *modules,
		  struct pp_error *error)
{
	int result = 0;

	for (char *line; (line = lines_next(lines));) {
		const char *address = next_word(&line);
		const char *type = next_word(&line);
		const char *name = next_word(&line);
		struct symbols *table = *line == '[' ? modules : kernel;
		u64 start;

		if (!name || type[1] || !parse_u64(address, 16, &start)) {
			result = note_mistake(lines, result, "ADDRESS TYPE NAME", error);
			continue;
		}
		/* A reader without the right to see addresses is shown zeros. */
		if (!start || is_assembler_mark(name) || !strchr("tTwWdDbB", *type))
			continue;
		if (!symbols_add(table, start, 0, UINT64_MAX, binding_of(*type), name))
			return fail_memory(error);
	}
	return finish_table(kernel) && finish_table(modules) ? result : fail_memory(error);
}

int read_perf_map(struct lines *lines, struct jit_code *code, struct pp_error *error)
{
	int result = 0;

	for (char *line; (line = lines_next(lines));) {
		const char *address = next_word(&line);
		const char *length = next_word(&line);
		u64 start, size;

		if (!length || !*line || !parse_u64(address, 16, &start) ||
		    !parse_u64(length, 16, &size))
			result = note_mistake(lines, result, "ADDRESS SIZE NAME", error);
		else if (!jit_code_add(code, start, size, line))
			return fail_memory(error);
	}
	return result;
}
