// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/adapter/graph.h"

#include "base/lines.h"
#include "base/parse.h"
#include "harness/adapter/cells.h"
#include "harness/adapter/form.h"

#define NO_LINE "??:0"

void graph_reader_open(struct graph_reader *r, struct facts *facts, const struct words *arguments)
{
	const char *words = option_value(arguments, "-g", "--call-graph");

	*r = (struct graph_reader){ .facts = facts, .style = STYLE_TREE };
	if (words && has_word(words, ",", "none", ","))
		r->style = STYLE_NONE;
	else if (words && has_word(words, ",", "flat", ","))
		r->style = STYLE_FLAT;
	else if (words && has_word(words, ",", "folded", ","))
		r->style = STYLE_FOLDED;
}

void graph_begin(struct graph_reader *r, const struct fact_item *row)
{
	r->row = row;
	r->stack = NULL;
	r->branches.count = 0;
}

/* "main", "0x1234", or where calls are told apart by their addresses, "main +32". */
static const char *frame_name(struct graph_reader *r, char *text)
{
	const char *name = next_word(&text);
	u64 offset;

	if (!name)
		return "";
	if (same_string(name, "[...]"))
		return CALLS_LEFT_OUT;
	if (*text == '+' && parse_u64(text + 1, 10, &offset))
		return offset ? format(&r->facts->arena, "%s+0x%" PRIx64, name, offset) : name;
	if (same_string(text, NO_LINE))
		return name;
	return *text ? format(&r->facts->arena, "%s %s", name, text) : name;
}

/* "(predicted:50.0% abort:1 cycles:7 iter:2)", and words for the kind of the branch. */
static void read_branch_notes(struct graph_reader *r, struct fact_item *call, char *rest)
{
	rest[strcspn(rest, ")")] = '\0';
	for (char *value; (value = next_word(&rest));) {
		const char *name = strsep(&value, ":");
		u64 number;

		if (value && read_scaled_number(value, &number))
			item_add(r->facts, call, decimal_fact(name, number));
		else
			item_add(r->facts, call, text_fact("note", name));
	}
}

static struct fact_item *add_call(struct graph_reader *r, const struct fact_item *above, char *text,
				  const char *line)
{
	char *notes = strstr(text, " (");
	struct fact_item *call;

	if (notes)
		*notes = '\0';
	call = facts_add_under(r->facts, above, KIND_CALL, frame_name(r, text));
	call->line = line;
	if (strstr(line, NO_LINE))
		item_add(r->facts, call, decimal_fact("no-place", 1));
	if (notes)
		read_branch_notes(r, call, notes + strlen(" ("));
	return call;
}

/* "|--12.00%--main" begins a branch, and a name alone goes on with it. */
static void read_tree_line(struct graph_reader *r, const char *line)
{
	size_t column = strspn(line, " |");
	char *text = squeezed_line(&r->facts->arena, line + column), *end = NULL;
	struct open_branch *top;
	struct fact_item *call;
	u64 value = 0;

	if (!*text)
		return;
	if (!r->branches.count)
		append(&r->branches, (struct open_branch){ .last = r->row });
	if (starts_with(text, "---")) {
		text += strlen("---");
	} else if (starts_with(text, "--") && (end = strstr(text + strlen("--"), "--"))) {
		*end = '\0';
		if (!read_scaled_number(text + strspn(text, "- "), &value))
			facts_add_unreadable(r->facts, line);
		text = end + strlen("--");
		while (r->branches.count > 1 &&
		       r->branches.at[r->branches.count - 1].column >= column)
			r->branches.count--;
	}
	top = &r->branches.at[r->branches.count - 1];
	call = add_call(r, top->last, text, line);
	if (!end) {
		top->last = call;
		return;
	}
	item_add(r->facts, call, decimal_fact("value", value));
	append(&r->branches, (struct open_branch){ .column = column, .last = call });
}

static void begin_stack(struct graph_reader *r, u64 value, const char *line)
{
	r->stack = facts_add_under(r->facts, r->row, KIND_CALL, "");
	r->stack->line = line;
	r->nr_frames = 0;
	item_add(r->facts, r->stack, decimal_fact("value", value));
}

static void add_to_stack(struct graph_reader *r, char *frame)
{
	r->stack->key = format(&r->facts->arena, "%s%s%s", r->stack->key, r->nr_frames++ ? ";" : "",
			       frame_name(r, frame));
}

bool graph_read_line(struct graph_reader *r, const char *line)
{
	char *rest = squeezed_line(&r->facts->arena, line);
	const char *first = next_word(&rest);
	u64 value = 0;
	bool begins_with_number = first && read_scaled_number(first, &value);

	if (!r->row)
		return false;
	if (r->style == STYLE_TREE && !begins_with_number) {
		read_tree_line(r, line);
	} else if (r->style == STYLE_FLAT && begins_with_number && !*rest) {
		begin_stack(r, value, line);
	} else if (r->style == STYLE_FLAT && !begins_with_number && r->stack) {
		add_to_stack(r, squeezed_line(&r->facts->arena, line));
	} else if (r->style == STYLE_FOLDED && begins_with_number && *line != ' ') {
		begin_stack(r, value, line);
		for (char *frame; (frame = strsep(&rest, ";"));)
			add_to_stack(r, frame);
	} else {
		return false;
	}
	return true;
}

void graph_reader_close(struct graph_reader *r)
{
	array_free(&r->branches);
}
