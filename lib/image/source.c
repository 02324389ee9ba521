// SPDX-License-Identifier: LGPL-2.1-or-later
#include "image/source.h"

#include <dwarf.h>

#include "image/demangle.h"

enum { DEEPEST_DIE = 512 };

struct unit {
	Dwarf_Die die; /* in the binary: it has the lines, also for a split unit */
	size_t order;
	bool is_skeleton, indexed;
	struct split_unit *split; /* NULL unless it is split, and was found */
	struct spans calls;
};

/* A DW_TAG_inlined_subroutine. */
struct call {
	Dwarf_Die die;
	struct call *outer;
	size_t depth;
	const char *function, *site; /* found when first needed */
};

static bool has_memory(struct source *source, bool succeeded)
{
	return warnings_check_memory(source->files->warnings, succeeded);
}

static void count_damage(struct source *source, Dwarf_Die *unit)
{
	char instance[sizeof("the one at 0x") + 2 * sizeof(u64)];

	snprintf(instance, sizeof(instance), "the one at %#" PRIx64, (u64)dwarf_dieoffset(unit));
	warnings_count(source->files->warnings, instance,
		       "%s: units of debug information that cannot be read in full",
		       source->files->key->file.path);
}

static enum ranges_result add_ranges(Dwarf_Die *die, struct spans *spans, void *owner)
{
	Dwarf_Addr base, start, end;
	ptrdiff_t next = 0;

	while ((next = dwarf_ranges(die, next, &base, &start, &end)) > 0)
		if (!spans_add(spans, start, end, owner))
			return RANGES_OUT_OF_MEMORY;
	return next ? RANGES_DAMAGED : RANGES_READ;
}

/* False when memory has run out. */
static bool note_result(struct source *source, struct unit *unit, enum ranges_result result)
{
	if (result == RANGES_DAMAGED)
		count_damage(source, &unit->die);
	return has_memory(source, result != RANGES_OUT_OF_MEMORY);
}

static bool add_unit(struct source *source, const Dwarf_Die *die, bool is_skeleton)
{
	struct unit *unit = arena_alloc(&source->arena, sizeof(*unit));

	if (!has_memory(source, unit && array_add(&source->units, unit)))
		return false;
	*unit = (struct unit){ .die = *die,
			       .order = source->units.count,
			       .is_skeleton = is_skeleton };
	return note_result(source, unit, add_ranges(&unit->die, &source->unit_spans, unit));
}

/* .debug_aranges would do this, but clang does not write it. */
static void index_units(struct source *source)
{
	Dwarf_CU *cu = NULL;
	Dwarf_Die die;
	int result;
	u8 type;

	source->indexed = true;
	/* Asked for the split unit too, libdw would open files outside --symfs. */
	while (!(result = dwarf_get_units(source->info->dwarf, cu, &cu, NULL, &type, &die, NULL)))
		if ((type == DW_UT_compile || type == DW_UT_skeleton) &&
		    !add_unit(source, &die, type == DW_UT_skeleton))
			break;
	if (result < 0)
		warnings_add(source->files->warnings,
			     "%s: its debug information cannot be read beyond %zu units: %s",
			     source->files->key->file.path, source->units.count, dwarf_errmsg(-1));
	has_memory(source, spans_sort(&source->unit_spans));
}

/* NULL when memory has run out. */
static struct call *add_call(struct source *source, struct unit *unit, Dwarf_Die *die,
			     struct call *outer)
{
	struct call *call = arena_alloc(&source->arena, sizeof(*call));
	enum ranges_result result;

	if (!has_memory(source, call))
		return NULL;
	*call = (struct call){ .die = *die, .outer = outer, .depth = outer ? outer->depth + 1 : 1 };
	if (unit->split)
		result = split_add_ranges(&unit->split->tables, die, &unit->calls, call);
	else
		result = add_ranges(die, &unit->calls, call);
	return note_result(source, unit, result) ? call : NULL;
}

/* Adds the inlined calls below @parent. False when memory has run out. */
static bool index_calls(struct source *source, struct unit *unit, Dwarf_Die *parent,
			struct call *outer, unsigned int depth)
{
	Dwarf_Die die;
	int result = depth > DEEPEST_DIE ? -1 : dwarf_child(parent, &die);

	for (; result == 0; result = dwarf_siblingof(&die, &die)) {
		int tag = dwarf_tag(&die);
		struct call *call = tag == DW_TAG_subprogram ? NULL : outer;

		if (tag == DW_TAG_inlined_subroutine) {
			call = add_call(source, unit, &die, outer);
			if (!call)
				return false;
		}
		/* These have many children, and never code. */
		if (tag == DW_TAG_enumeration_type || tag == DW_TAG_call_site)
			continue;
		if (!index_calls(source, unit, &die, call, depth + 1))
			return false;
	}
	if (result < 0)
		count_damage(source, &unit->die);
	return true;
}

/* Without its split unit, a skeleton is read like any other: clang can put the calls there too. */
static void index_unit(struct source *source, struct unit *unit)
{
	Dwarf_Die *root = &unit->die;

	unit->indexed = true;
	if (unit->is_skeleton) {
		struct split_unit *split = arena_alloc(&source->arena, sizeof(*split));

		if (has_memory(source, split) &&
		    split_unit_open(&source->info->splits, &unit->die, split)) {
			unit->split = split;
			root = &split->die;
		}
	}
	if (!index_calls(source, unit, root, NULL, 0))
		unit->calls.all.count = 0;
	has_memory(source, spans_sort(&unit->calls));
}

static const char *format_line(struct source *source, const char *file, u64 line)
{
	char *text;

	if (!file)
		return NULL;
	text = arena_printf(&source->arena, "%s:%" PRIu64, last_component(file), line);
	has_memory(source, text);
	return make_printable(text);
}

static const char *line_at(struct source *source, struct unit *unit, u64 address)
{
	Dwarf_Line *line = dwarf_getsrc_die(&unit->die, address);
	Dwarf_Lines *table;
	size_t count;
	int number;

	if (line && dwarf_lineno(line, &number) == 0)
		return format_line(source, dwarf_linesrc(line, NULL, NULL), (u64)number);
	if (dwarf_hasattr(&unit->die, DW_AT_stmt_list) &&
	    dwarf_getsrclines(&unit->die, &table, &count) != 0)
		count_damage(source, &unit->die);
	return NULL;
}

static const char *site_of(struct source *source, struct unit *unit, struct call *call)
{
	Dwarf_Attribute attribute;
	Dwarf_Word file, line;
	Dwarf_Files *files;

	if (dwarf_formudata(dwarf_attr(&call->die, DW_AT_call_file, &attribute), &file) ||
	    dwarf_formudata(dwarf_attr(&call->die, DW_AT_call_line, &attribute), &line) ||
	    dwarf_getsrcfiles(&unit->die, &files, NULL))
		return NULL;
	return format_line(source, dwarf_filesrc(files, file, NULL, NULL), line);
}

static void describe_call(struct source *source, struct unit *unit, struct call *call)
{
	static const unsigned int names[] = { DW_AT_linkage_name, DW_AT_MIPS_linkage_name,
					      DW_AT_name };
	Dwarf_Attribute attribute;
	const char *name = NULL;

	for (size_t i = 0; !name && i < ARRAY_SIZE(names); i++)
		name = dwarf_formstring(dwarf_attr_integrate(&call->die, names[i], &attribute));
	call->function = name ? demangle(&source->arena, name) : "??";
	if (source->lines)
		call->site = site_of(source, unit, call);
}

static struct call *innermost_call(const struct unit *unit, u64 address)
{
	struct call *call, *innermost = NULL;
	size_t next = 0;

	while ((call = spans_next_owner(&unit->calls, address, &next)))
		if (!innermost || call->depth > innermost->depth)
			innermost = call;
	return innermost;
}

/* Of the units that share a function, the linker kept the code of the first. */
static struct unit *unit_at(struct source *source, u64 address)
{
	struct unit *unit, *first = NULL;
	size_t next = 0;

	if (!source->indexed)
		index_units(source);
	while ((unit = spans_next_owner(&source->unit_spans, address, &next)))
		if (!first || unit->order < first->order)
			first = unit;
	if (first && !first->indexed)
		index_unit(source, first);
	return first;
}

const struct source_location *source_find(struct source *source, u64 address)
{
	struct unit *unit = unit_at(source, address);
	struct source_location *location;
	struct call *call;
	size_t depth;

	if (!unit)
		return NULL;
	call = innermost_call(unit, address);
	depth = call ? call->depth : 0;
	location = arena_alloc(&source->arena,
			       sizeof(*location) + depth * sizeof(location->inlined[0]));
	if (!has_memory(source, location))
		return NULL;
	if (source->lines)
		location->line = line_at(source, unit, address);
	/* Each call's site is the line in the function around it. */
	for (; call; call = call->outer) {
		if (!call->function)
			describe_call(source, unit, call);
		location->inlined[location->nr_inlined++] =
			(struct inlined_call){ .function = call->function, .line = location->line };
		location->line = call->site;
	}
	return location;
}

void source_free(struct source *source)
{
	array_for_each(unit, &source->units) {
		spans_free(&(*unit)->calls);
		if ((*unit)->split)
			split_unit_close((*unit)->split);
	}
	array_free(&source->units);
	spans_free(&source->unit_spans);
	arena_free(&source->arena);
}
