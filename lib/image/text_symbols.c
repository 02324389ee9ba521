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

/* The text has no sizes. The last symbol of each table is given a page or two. */
static void end_group(struct symbols *symbols)
{
	struct symbol *last = symbols->all.count ? &symbols->all.at[symbols->all.count - 1] : NULL;

	if (last && last->start < UINT64_MAX - 2 * PAGE)
		last->end = ROUND_UP(last->start, PAGE) + PAGE;
}

int read_kallsyms(struct lines *lines, struct symbols *kernel, struct symbols *modules,
		  struct pp_error *error)
{
	int result = 0;

	for (char *line; (line = lines_next(lines));) {
		char *address = next_word(&line), *type = next_word(&line),
		     *name = next_word(&line);
		enum binding binding;
		u64 start;

		if (!name || type[1] || !parse_u64(address, 16, &start)) {
			result = note_mistake(lines, result, "ADDRESS TYPE NAME", error);
			continue;
		}
		/* A reader without the right to see addresses is shown zeros. */
		if (!start || *name == '$' || !strchr("tTwWdDbB", *type))
			continue;
		binding = *type == 'W'	     ? BINDING_WEAK :
			  isupper((u8)*type) ? BINDING_GLOBAL :
					       BINDING_LOCAL;
		if (!symbols_add(*line == '[' ? modules : kernel, start, 0, UINT64_MAX, binding,
				 name))
			return fail_memory(error);
	}
	if (!symbols_sort(kernel) || !symbols_sort(modules))
		return fail_memory(error);
	end_group(kernel);
	end_group(modules);
	return result;
}

int read_perf_map(struct lines *lines, struct symbols *symbols, struct pp_error *error)
{
	int result = 0;

	for (char *line; (line = lines_next(lines));) {
		char *address = next_word(&line), *length = next_word(&line);
		u64 start, size;

		if (!length || !*line || !parse_u64(address, 16, &start) ||
		    !parse_u64(length, 16, &size))
			result = note_mistake(lines, result, "ADDRESS SIZE NAME", error);
		else if (!symbols_add(symbols, start, size, start, BINDING_GLOBAL, line))
			return fail_memory(error);
	}
	return symbols_sort(symbols) ? result : fail_memory(error);
}
