// SPDX-License-Identifier: LGPL-2.1-or-later
/*
 * "report --stdio": an item for each event's table, and one for each of its rows. A row's numbers
 * are its facts, and the rest of it is its key. Columns are told by their words and not by their
 * places, so padding plays no part.
 */
#include <ctype.h>

#include "base/lines.h"
#include "harness/adapter/adapter.h"
#include "harness/adapter/form.h"
#include "harness/adapter/wording.h"
#include "harness/facts/symbol_name.h"

struct table_reader {
	struct facts *facts;
	bool has_graphs; /* a row may be followed by its call graph */
	struct fact_item *table, *row;
	const char *event;
	bool numbers_first; /* as in the default columns */
	size_t nr_counts; /* of the leading columns that are no percentages */
};

static bool accepts_table(const struct words *arguments)
{
	return words_contain(arguments, "report");
}

static void read_column_names(struct table_reader *r, const char *line)
{
	r->numbers_first = true;
	r->nr_counts = has_word(line, " ", "Samples", " ") + has_word(line, " ", "Period", " ");
}

static void begin_table(struct table_reader *r, struct fact_item *heading)
{
	r->event = item_fact(heading, "event", 0)->text;
	r->table = facts_add(r->facts, KIND_TABLE);
	r->table->key = r->event;
	item_add(r->facts, r->table, *item_fact(heading, "samples", 0));
	r->row = NULL;
	r->numbers_first = false;
}

static void read_comment(struct table_reader *r, const char *line)
{
	struct fact_item scratch = { 0 };

	if (form_read("# Samples: {samples:w} of event<s> '{event:s}'{_:s}", line, r->facts,
		      &scratch))
		begin_table(r, &scratch);
	else if (form_read("# Total Lost Samples: {lost:d}", line, r->facts, &scratch))
		item_add(r->facts, facts_find_or_add(r->facts, "losses"), scratch.facts[0]);
	else if (form_read("# Overhead {_:s}", line, r->facts, &scratch) ||
		 form_read("# Children {_:s}", line, r->facts, &scratch))
		read_column_names(r, line);
	else if (r->table)
		form_read("# Event count (approx.): {period:d}", line, r->facts, r->table);
}

/* In hundredths, as it is printed. */
static bool parse_percentage(const char *word, u64 *hundredths)
{
	char *end;
	double value;

	if (!isdigit((u8)*word))
		return false;
	value = strtod(word, &end);
	if (value > UINT32_MAX || !same_string(end, "%"))
		return false;
	*hundredths = (u64)(value * 100 + 0.5);
	return true;
}

/* Reads the numbers at the start of a row, and returns the rest. */
static char *read_numbers(struct table_reader *r, struct fact_item *row, char *rest)
{
	for (size_t counts = 0;;) {
		size_t length = strcspn(rest, " ");
		const char *word = must(arena_strndup(&r->facts->arena, rest, length));
		u64 number;

		if (parse_percentage(word, &number)) {
			item_add(r->facts, row, decimal_fact("hundredths", number));
		} else if (counts < r->nr_counts && parse_u64(word, 10, &number)) {
			item_add(r->facts, row, decimal_fact("count", number));
			counts++;
		} else {
			return rest;
		}
		rest += length + (rest[length] == ' ');
	}
}

static bool is_level_mark(const char *word)
{
	return strlen(word) == strlen("[k]") && word[0] == '[' && word[2] == ']';
}

/* An address without a symbol is padded with zeros to a width that varies. */
static const char *row_key(struct table_reader *r, struct fact_item *row, char *rest)
{
	struct text key = { 0 };
	u64 address;

	text_printf(&key, "%s:", r->event);
	for (const char *word; (word = next_word(&rest));) {
		if (*word == '0' && parse_u64(word, 16, &address))
			text_printf(&key, " %#" PRIx64, address);
		else
			text_printf(&key, " %s", neutral_file_name(word));
		if (is_level_mark(word) && *rest && *rest != '0') {
			struct bytes name = bare_symbol_name(rest);

			text_printf(&key, " %.*s", (int)name.size, (const char *)name.data);
			item_add(r->facts, row, text_fact("symbol", rest))->type = FACT_SYMBOL;
			break;
		}
	}
	return keep_text(&r->facts->arena, &key);
}

static void read_row(struct table_reader *r, const char *line)
{
	struct fact_item row = { .kind = KIND_ROW, .line = line };
	char *rest = read_numbers(r, &row, squeezed_line(&r->facts->arena, line));

	if (r->table && (row.nr_facts || !r->numbers_first)) {
		row.key = row_key(r, &row, rest);
		r->row = facts_add(r->facts, KIND_ROW);
		*r->row = row;
	} else if (r->row && r->has_graphs) {
		item_add(r->facts, r->row, text_fact("graph", rest));
	} else {
		facts_add_unreadable(r->facts, line);
	}
}

static void read_table(struct facts *facts, const struct words *arguments, char *output)
{
	const char *graph = option_value(arguments, "-g", "--call-graph");
	struct table_reader r = {
		.facts = facts,
		.has_graphs = !graph || !same_string(graph, "none"),
	};

	/* A quiet report has rows and nothing else. */
	if (words_contain(arguments, "-q") || words_contain(arguments, "--quiet")) {
		r.table = facts_add(facts, KIND_TABLE);
		r.table->key = r.event = "";
	}
	for (const char *line; (line = next_output_line(&output));) {
		if (line[strspn(line, " \t")] == '#')
			read_comment(&r, line);
		else if (!is_blank(line))
			read_row(&r, line);
	}
}

static bool shows_in_table(const struct words *arguments, const char *kind, const char *name)
{
	(void)arguments;
	(void)name;
	return same_string(kind, KIND_ROW);
}

const struct adapter table_adapter = {
	.name = "report",
	.noun = "rows",
	.accepts = accepts_table,
	.read = read_table,
	.shows = shows_in_table,
};
