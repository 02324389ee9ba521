// SPDX-License-Identifier: LGPL-2.1-or-later
#include "image/source.h"

#include <dwarf.h>

#include "base/text.h"
#include "image/symbols.h"

enum { DEEPEST_DIE = 512 };

struct unit {
	Dwarf_Die die;
	bool indexed;
	struct spans calls;
};

/* A DW_TAG_inlined_subroutine. */
struct call {
	Dwarf_Die die;
	struct call *outer;
	size_t depth;
	const char *function, *site; /* found when first needed */
};

static bool add_spans(struct spans *spans, Dwarf_Die *die, void *owner)
{
	Dwarf_Addr base, start, end;

	/* The linker leaves the code that it dropped at address 0. */
	for (ptrdiff_t next = 0; (next = dwarf_ranges(die, next, &base, &start, &end)) > 0;)
		if (start && start < end &&
		    !array_add(&spans->all, (struct span){ start, end, 0, owner }))
			return false;
	return true;
}

static void sort_spans(struct spans *spans)
{
	u64 reach = 0;

	if (!array_sort_by_key(&spans->all))
		spans->all.count = 0;
	array_for_each(span, &spans->all)
		span->reach = reach = MAX(reach, span->end);
}

/* The spans that hold @address, one at a time. *@next begins as SIZE_MAX. */
static void *next_owner(const struct spans *spans, u64 address, size_t *next)
{
	if (*next == SIZE_MAX)
		*next = array_count_up_to(&spans->all, address);
	while (*next && spans->all.at[*next - 1].reach > address)
		if (address < spans->all.at[--*next].end)
			return spans->all.at[*next].owner;
	return NULL;
}

/* .debug_aranges would do this, but clang does not write it. */
static void index_units(struct source *source)
{
	Dwarf_CU *cu = NULL;
	Dwarf_Die die, split;
	u8 type;

	source->indexed = true;
	while (dwarf_get_units(source->dwarf, cu, &cu, NULL, &type, &die, &split) == 0) {
		struct unit *unit;

		if (type != DW_UT_compile && type != DW_UT_skeleton)
			continue;
		unit = arena_alloc(&source->arena, sizeof(*unit));
		if (!unit || !add_spans(&source->units, &die, unit))
			break;
		unit->die = type == DW_UT_skeleton && split.addr ? split : die;
	}
	sort_spans(&source->units);
}

static bool index_calls(struct source *source, struct unit *unit, Dwarf_Die *parent,
			struct call *outer, unsigned int depth)
{
	Dwarf_Die die;

	if (depth > DEEPEST_DIE || dwarf_child(parent, &die) != 0)
		return true;
	do {
		int tag = dwarf_tag(&die);
		struct call *call = tag == DW_TAG_subprogram ? NULL : outer;

		if (tag == DW_TAG_inlined_subroutine) {
			call = arena_alloc(&source->arena, sizeof(*call));
			if (!call || !add_spans(&unit->calls, &die, call))
				return false;
			*call = (struct call){ die, outer, outer ? outer->depth + 1 : 1 };
		}
		if (tag != DW_TAG_enumeration_type && tag != DW_TAG_call_site &&
		    !index_calls(source, unit, &die, call, depth + 1))
			return false;
	} while (dwarf_siblingof(&die, &die) == 0);
	return true;
}

static const char *format_line(struct source *source, const char *file, u64 line)
{
	if (!file)
		return NULL;
	return make_printable(
		arena_printf(&source->arena, "%s:%" PRIu64, last_component(file), line));
}

static const char *line_at(struct source *source, struct unit *unit, u64 address)
{
	Dwarf_Line *line = dwarf_getsrc_die(&unit->die, address);
	int number;

	if (!line || dwarf_lineno(line, &number) < 0)
		return NULL;
	return format_line(source, dwarf_linesrc(line, NULL, NULL), (u64)number);
}

static void describe_call(struct source *source, struct unit *unit, struct call *call)
{
	static const unsigned int names[] = { DW_AT_linkage_name, DW_AT_MIPS_linkage_name,
					      DW_AT_name };
	Dwarf_Word file, line;
	Dwarf_Attribute attribute;
	Dwarf_Files *files;
	const char *name = NULL;

	for (size_t i = 0; !name && i < ARRAY_SIZE(names); i++)
		name = dwarf_formstring(dwarf_attr_integrate(&call->die, names[i], &attribute));
	call->function = name ? demangle(&source->arena, name) : "??";
	if (source->lines &&
	    !dwarf_formudata(dwarf_attr(&call->die, DW_AT_call_file, &attribute), &file) &&
	    !dwarf_formudata(dwarf_attr(&call->die, DW_AT_call_line, &attribute), &line) &&
	    !dwarf_getsrcfiles(&unit->die, &files, NULL))
		call->site = format_line(source, dwarf_filesrc(files, file, NULL, NULL), line);
}

static struct call *innermost_call(struct source *source, struct unit *unit, u64 address)
{
	struct call *call, *innermost = NULL;
	size_t next = SIZE_MAX;

	if (!unit->indexed) {
		unit->indexed = true;
		if (!index_calls(source, unit, &unit->die, NULL, 0))
			unit->calls.all.count = 0;
		sort_spans(&unit->calls);
	}
	while ((call = next_owner(&unit->calls, address, &next)))
		if (!innermost || call->depth > innermost->depth)
			innermost = call;
	return innermost;
}

const struct source_location *source_find(struct source *source, u64 address)
{
	struct source_location *location;
	struct unit *unit = NULL, *other;
	size_t next = SIZE_MAX;
	struct call *call;

	if (!source->dwarf)
		return NULL;
	if (!source->indexed)
		index_units(source);
	/* Of the units that share a function, the linker kept the code of the first. */
	while ((other = next_owner(&source->units, address, &next)))
		if (!unit || dwarf_dieoffset(&other->die) < dwarf_dieoffset(&unit->die))
			unit = other;
	if (!unit)
		return NULL;
	call = innermost_call(source, unit, address);
	location = arena_alloc(&source->arena,
			       sizeof(*location) +
				       (call ? call->depth : 0) * sizeof(location->inlined[0]));
	if (!location)
		return NULL;
	location->line = source->lines ? line_at(source, unit, address) : NULL;
	for (; call; call = call->outer) {
		if (!call->function)
			describe_call(source, unit, call);
		location->inlined[location->nr_inlined++] =
			(struct inlined_call){ call->function, location->line };
		location->line = call->site;
	}
	return location;
}

void source_free(struct source *source)
{
	array_for_each(span, &source->units.all)
		array_free(&((struct unit *)span->owner)->calls.all);
	array_free(&source->units.all);
	arena_free(&source->arena);
}
