// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/adapter/columns.h"

#include <ctype.h>

#include "base/lines.h"
#include "harness/adapter/branch_lines.h"
#include "harness/adapter/cells.h"
#include "harness/adapter/form.h"
#include "harness/adapter/graph.h"
#include "harness/facts/terms.h"

/* No cell has so many spaces in a row. */
#define USUAL_SEPARATOR "  "

struct headed_column {
	const struct column_kind *kind;
	const char *name;
	size_t level; /* of a key in a hierarchy */
};

/* A row of a hierarchy under which more may follow. */
struct open_row {
	size_t indent;
	const struct fact_item *item;
};

struct columns_reader {
	struct facts *facts;
	const char *separator;
	bool is_hierarchy;
	struct fact_item *table; /* or NULL */
	ARRAY(struct headed_column) columns;
	ARRAY(const struct column_kind *) classed; /* the fields that the line above has named */
	ARRAY(struct open_row) open_rows;
	struct graph_reader graph;
};

/* A group is "name { first, second }" or "first, second". Its key is "first+second". */
static void begin_table(struct columns_reader *r, const struct fact_item *title)
{
	const char *events = item_fact(title, "event", 0)->text;
	char *rest = must(arena_strdup(&r->facts->arena, events + strcspn(events, "{")));
	struct text key = { 0 };

	if (!*rest)
		rest = must(arena_strdup(&r->facts->arena, events));
	for (const char *event; (event = strsep(&rest, "{}, "));)
		if (*event)
			text_printf(&key, "%s%s", key.size ? "+" : "", event);
	r->table = facts_add(r->facts, KIND_TABLE);
	r->table->key = keep_text(&r->facts->arena, &key);
	r->table->line = title->line;
	item_add(r->facts, r->table, written_fact("samples", item_fact(title, "samples", 0)->text));
	r->columns.count = r->classed.count = r->open_rows.count = 0;
	graph_begin(&r->graph, NULL);
}

/* "---- Cache ----   -- Snoop --" is above the headings of those fields' classes. */
static bool read_classed_fields(struct columns_reader *r, const char *text)
{
	size_t length;

	for (const struct column_kind *kind;
	     (kind = column_headed(text += strspn(text, " -"), true, &length)); text += length)
		append(&r->classed, kind);
	if (*text)
		r->classed.count = 0;
	return r->classed.count;
}

/* Where the headings have got to among the classes of those fields. */
struct class_cursor {
	size_t field;
	const char *rest; /* of its classes */
};

/* Adds the column of the class whose heading begins @text, and gives that heading's length. */
static size_t read_class_heading(struct columns_reader *r, struct class_cursor *at,
				 const char *text)
{
	size_t length = strcspn(text, " ");
	const char *sought = format(&r->facts->arena, "%.*s=", (int)length, text);

	for (size_t field = at->field; field < r->classed.count; field++) {
		const struct column_kind *kind = r->classed.at[field];
		const char *class =
			strstr(field == at->field && at->rest ? at->rest : kind->classes, sought);
		struct headed_column column = { .kind = kind };

		if (!class)
			continue;
		class += strlen(sought);
		column.name = format(&r->facts->arena, "%s.%.*s", kind->name,
				     (int)strcspn(class, " "), class);
		append(&r->columns, column);
		*at = (struct class_cursor){ .field = field, .rest = class };
		return length;
	}
	return 0;
}

/* The latency with children has the same heading as the one without, and comes before it. */
static void add_column(struct columns_reader *r, const struct column_kind *kind, size_t level)
{
	array_for_each(earlier, &r->columns)
		if (earlier->kind == kind && kind->name && same_string(kind->name, "latency"))
			earlier->name = "latency_children";
	append(&r->columns,
	       (struct headed_column){ .kind = kind, .name = kind->name, .level = level });
}

/*
 * In a hierarchy, "/" is between the levels, and "+" between the keys of one. The name of a
 * tracepoint has a colon, and its members head their own columns.
 */
static bool read_headings(struct columns_reader *r, const char *text)
{
	const char *between = format(&r->facts->arena, " +%s", r->separator);
	struct class_cursor classes = { 0 };
	size_t level = 0, length;

	while (*(text += strspn(text, between))) {
		const struct column_kind *kind = column_headed(text, false, &length);

		if (*text == '/') {
			level++;
			length = 1;
		} else if (kind) {
			add_column(r, kind, level);
		} else if (strchr(r->table->key, ':') && islower((u8)*text)) {
			length = strcspn(text, between);
			add_column(r, &member_column, level);
			r->columns.at[r->columns.count - 1].name =
				must(arena_strndup(&r->facts->arena, text, length));
		} else if (!(length = read_class_heading(r, &classes, text))) {
			r->columns.count = 0;
			return false;
		}
		text += length;
	}
	array_for_each(column, &r->columns)
		if (column->name)
			item_add(r->facts, r->table, text_fact("column", column->name));
	return true;
}

static void read_comment(struct columns_reader *r, const char *line)
{
	struct fact_item scratch = { .line = line };

	if (form_read("# Samples: {samples:w} of event<s> '{event:s}'{_:s}", line, r->facts,
		      &scratch))
		begin_table(r, &scratch);
	else if (form_read("# Total Lost Samples: {lost:d}", line, r->facts, &scratch))
		item_add(r->facts, facts_find_or_add(r->facts, "losses"), scratch.facts[0]);
	else if (r->table && !r->columns.count &&
		 !form_read("# Event count (approx.): {total:d}", line, r->facts, r->table) &&
		 !form_read("# Total weight : {total:d}", line, r->facts, r->table) &&
		 (r->classed.count || !read_classed_fields(r, line + 1)))
		read_headings(r, line + 1);
}

static size_t count_events(const struct fact_item *table)
{
	size_t count = 1;

	for (const char *c = table->key; *c; c++)
		count += *c == '+';
	return count;
}

static void pass_separator(const struct columns_reader *r, const char **rest)
{
	*rest += strspn(*rest, " ");
	if (starts_with(*rest, r->separator))
		*rest += strlen(r->separator);
}

/* A number for each event of the table. A field that has no value in this report is "N/A". */
static bool read_field(struct columns_reader *r, const struct headed_column *column,
		       const char **rest, struct fact_item *row)
{
	const char *ends = format(&r->facts->arena, " %s", r->separator);

	for (size_t i = 0; i < count_events(r->table); i++) {
		size_t length = strcspn(*rest += strspn(*rest, " "), ends);
		const char *word = must(arena_strndup(&r->facts->arena, *rest, length));
		u64 number;

		if (!read_scaled_number(word, &number))
			return false;
		item_add(r->facts, row, decimal_fact(column->name, number));
		*rest += length;
	}
	pass_separator(r, rest);
	return true;
}

static void read_key(struct columns_reader *r, const struct headed_column *column,
		     const char **rest, struct fact_item *row, struct text *name)
{
	struct arena *arena = &r->facts->arena;
	const char *start = *rest + strspn(*rest, " "), *end = strstr(start, r->separator);
	struct cell cell;

	*rest = end ? end : start + strlen(start);
	cell = column->kind->read(squeeze_spaces(arena, start, (size_t)(*rest - start)), arena);
	pass_separator(r, rest);
	text_printf(name, "%s%s", name->size ? " " : "", cell.value);
	if (cell.mode)
		item_add(r->facts, row,
			 text_fact(format(arena, "%s.mode", column->name), cell.mode));
	if (cell.thread_name)
		item_add(r->facts, row,
			 text_fact(format(arena, "%s.name", column->name), cell.thread_name));
}

/* The first number of a row is set to the right, so its end tells how far the row is indented. */
static size_t indent_of(const char *line)
{
	size_t start = strspn(line, " ");

	return start + strcspn(line + start, " ");
}

static size_t find_level(struct columns_reader *r, const char *line)
{
	while (r->open_rows.count &&
	       (!r->is_hierarchy ||
		r->open_rows.at[r->open_rows.count - 1].indent >= indent_of(line)))
		r->open_rows.count--;
	return r->open_rows.count;
}

/* A column that is passed over is the last. */
static bool read_cells(struct columns_reader *r, const char *rest, size_t level,
		       struct fact_item *row, struct text *name)
{
	array_for_each(column, &r->columns) {
		if (column->kind->read && column->level != level)
			continue;
		if (!column->name)
			return true;
		if (column->kind->read)
			read_key(r, column, &rest, row, name);
		else if (!read_field(r, column, &rest, row))
			return false;
	}
	return r->columns.count && is_blank(rest);
}

static void read_row(struct columns_reader *r, const char *line)
{
	size_t level = find_level(r, line);
	struct fact_item cells = { 0 }, *row;
	struct text name = { 0 };

	if (!read_cells(r, line, level, &cells, &name)) {
		facts_add_unreadable(r->facts, line);
		text_free(&name);
		return;
	}
	row = facts_add_under(r->facts, level ? r->open_rows.at[level - 1].item : r->table,
			      KIND_ROW, keep_text(&r->facts->arena, &name));
	row->line = line;
	for (size_t i = 0; i < cells.nr_facts; i++)
		item_add(r->facts, row, cells.facts[i]);
	append(&r->open_rows, (struct open_row){ .indent = indent_of(line), .item = row });
	if (!r->columns.at[0].kind->read && same_string(r->separator, USUAL_SEPARATOR))
		graph_begin(&r->graph, row);
}

/*
 * Columns are apart by more than the space between two words, which the first comment shows. This
 * narrows every gap so that such a space is one.
 */
static char *with_plain_spaces(const char *output, struct arena *arena)
{
	const char *comment = strstr(output, "# ");
	size_t word_space = comment ? strspn(comment + 1, " ") : 1, run = 0;
	struct text plain = { 0 };

	for (const char *c = output; *c; c++) {
		run = *c == ' ' ? run + 1 : 0;
		if (!run || (run - 1) % word_space == 0)
			text_putc(&plain, *c);
	}
	return keep_text(arena, &plain);
}

void columns_read(struct facts *facts, const struct words *arguments, const char *output)
{
	const char *separator = option_value(arguments, "-t", "--field-separator");
	char *rest = with_plain_spaces(output, &facts->arena);
	struct columns_reader r = {
		.facts = facts,
		.separator = separator ? separator : USUAL_SEPARATOR,
		.is_hierarchy = words_contain(arguments, "--hierarchy"),
	};
	bool has_blocks = words_contain(arguments, "--total-cycles");
	bool is_past_tables = false;

	graph_reader_open(&r.graph, facts, arguments);
	for (const char *line; (line = next_output_line(&rest));) {
		is_past_tables |= starts_with(line, "# Branch Statistics");
		if (*line == '#')
			read_comment(&r, line);
		else if (is_blank(line) || starts_with(line + strspn(line, " "), "no entry >=") ||
			 (has_blocks && r.table && read_block_line(facts, r.table, line)))
			continue;
		else if (is_past_tables ? !read_branch_type_line(facts, line) :
					  !graph_read_line(&r.graph, line))
			read_row(&r, line);
	}
	graph_reader_close(&r.graph);
	array_free(&r.columns);
	array_free(&r.classed);
	array_free(&r.open_rows);
}
