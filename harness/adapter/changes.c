// SPDX-License-Identifier: LGPL-2.1-or-later
/*
 * "diff": a "change" for each row, with its "event" and a fact for each cell that is not empty. The
 * columns of a third recording end in its number, as "delta2" does. A formula gives its "terms".
 */
#include "harness/adapter/commands.h"
#include "harness/adapter/form.h"

#define KIND_CHANGE "change"

static const struct column_kind {
	const char *heading;
	const char *number; /* the name of its fact, if a cell is one number */
	const char *form; /* if not */
} column_kinds[] = {
	{ .heading = "Baseline", .number = "baseline" },
	{ .heading = "Base period", .number = "base_period" },
	{ .heading = "Period", .number = "period" },
	{ .heading = "Delta", .number = "delta" },
	{ .heading = "Delta Abs", .number = "delta" },
	{ .heading = "Ratio", .number = "ratio" },
	{ .heading = "Weighted diff", .number = "weighted" },
	{ .heading = "Formula", .form = "<<(> {terms:d} <)> <\\*></><-> >*" },
	{ .heading = "[Program Block Range] Cycles Diff",
	  .form = "[ <{_:s}+{block_from:d}><{block_from:x}> -\\> "
		  "<{_:s}+{block_to:d}><{block_to:x}>] {cycles:d}" },
	{ .heading = "Command", .form = "{comm:s}" },
	{ .heading = "Pid:Command", .form = "{tid:d}:{comm:s}" },
	{ .heading = "CPU", .form = "{cpu:d}" },
	{ .heading = "Shared Object", .form = "{file:s}" },
	{ .heading = "Symbol", .form = "[{_:s}] <0x{address:x}><{symbol:f}>" },
};

struct column {
	const struct column_kind *kind;
	const char *suffix;
	size_t start; /* in a line without separators */
};

struct changes_reader {
	struct facts *facts;
	const char *separator; /* or NULL */
	const char *event, *previous_line;
	ARRAY(struct column) columns;
};

static bool accepts_changes(const struct words *arguments)
{
	return words_contain(arguments, "diff");
}

static void add_column(struct changes_reader *r, char *heading, size_t start)
{
	struct column column = { .start = start, .suffix = "" };
	char *number = heading;

	strsep(&number, "/");
	if (number && *number > '1')
		column.suffix = number;
	for (size_t i = 0; i < ARRAY_SIZE(column_kinds); i++)
		if (same_string(column_kinds[i].heading, heading))
			column.kind = &column_kinds[i];
	append(&r->columns, column);
}

static char *cell_between(struct changes_reader *r, const char *line, size_t start, size_t end)
{
	size_t length = strlen(line);

	start = MIN(start, length);
	return squeeze_spaces(&r->facts->arena, line + start, MIN(end, length) - start);
}

/* Each run of dots underlines a heading. The first column begins under the "#". */
static void read_ruler(struct changes_reader *r, const char *ruler, const char *headings)
{
	for (size_t at = strlen("# "); ruler[at] == '.';) {
		size_t end = at + strspn(ruler + at, ".");

		add_column(r, cell_between(r, headings, at, end), r->columns.count ? at : 0);
		at = end + strspn(ruler + end, " ");
	}
}

static void read_separated_headings(struct changes_reader *r, char *line)
{
	for (line += strlen("#"); line;)
		add_column(r, squeezed_line(&r->facts->arena, strsep(&line, r->separator)), 0);
}

static void read_comment(struct changes_reader *r, char *line)
{
	struct fact_item read = { 0 };

	if (form_read("# Event '{event:s}'", line, r->facts, &read)) {
		r->event = read.facts[0].text;
		r->columns.count = 0;
	} else if (r->separator && strstr(line, "Baseline") && strpbrk(line, r->separator)) {
		read_separated_headings(r, line);
	} else if (starts_with(line, "# ..") && r->previous_line) {
		read_ruler(r, line, r->previous_line);
	}
	r->previous_line = line;
}

static bool read_cell(struct changes_reader *r, struct fact_item *row, const struct column *column,
		      const char *cell)
{
	const struct column_kind *kind = column->kind;

	if (!kind)
		return false;
	if (!*cell || same_string(cell, "N/A"))
		return true;
	if (kind->form)
		return form_read(kind->form, cell, r->facts, row);
	item_add(r->facts, row,
		 fraction_fact(r->facts,
			       format(&r->facts->arena, "%s%s", kind->number, column->suffix),
			       cell));
	return true;
}

static bool read_row(struct changes_reader *r, const char *line)
{
	struct fact_item row = { .kind = KIND_CHANGE, .line = line };
	char *rest = must(arena_strdup(&r->facts->arena, line));

	array_for_each(column, &r->columns) {
		bool is_last = column == r->columns.at + r->columns.count - 1;
		const char *cell;

		if (!r->separator)
			cell = cell_between(r, line, column->start,
					    is_last ? SIZE_MAX : column[1].start);
		else if (rest)
			cell = squeezed_line(&r->facts->arena, strsep(&rest, r->separator));
		else
			return false;
		if (!read_cell(r, &row, column, cell))
			return false;
	}
	if (!r->event || !r->columns.count || (r->separator && rest))
		return false;
	item_add(r->facts, &row, text_fact("event", r->event));
	*facts_add(r->facts, KIND_CHANGE) = row;
	return true;
}

static void read_changes(struct facts *facts, const struct words *arguments, char *output)
{
	struct changes_reader r = {
		.facts = facts, .separator = option_value(arguments, "-t", "--field-separator")
	};

	for (char *line; (line = next_output_line(&output));) {
		if (*line == '#')
			read_comment(&r, line);
		else if (!is_blank(line) && !read_row(&r, line))
			facts_add_unreadable(facts, line);
	}
	array_free(&r.columns);
}

static bool shows_in_changes(const struct words *arguments, const char *kind, const char *name)
{
	(void)arguments, (void)name;
	return same_string(kind, KIND_CHANGE);
}

const struct adapter changes_adapter = {
	.name = "changes",
	.noun = "rows",
	.accepts = accepts_changes,
	.read = read_changes,
	.shows = shows_in_changes,
};
