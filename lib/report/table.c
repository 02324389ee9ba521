// SPDX-License-Identifier: LGPL-2.1-or-later
#include "report/table.h"

#include <unistd.h>

#include "report/histogram.h"
#include "report/row_order.h"
#include "report/row_text.h"
#include "report/row_tree.h"
#include "report/value_text.h"

enum { ROWS_AHEAD = 8, DIGITS_PER_BYTE = 2, SAMPLES_PER_UNIT = 1000 };

struct report {
	const struct table_options *options;
	struct histogram *histogram;
	struct row_printer rows;
	struct tree_builder trees;
	struct graph_format graph;
	struct text out;
	FILE *file;
	struct pp_error *error;
};

/* The first with samples. The limit and the call graphs go by it. NULL if the table is empty. */
static const struct member *leader_of(const struct table *table)
{
	array_for_each(member, &table->members)
		if ((*member)->samples)
			return *member;
	return NULL;
}

static void print_event_names(struct report *r, const struct table *table)
{
	bool is_group = table->members.count > 1;
	const char *before = "";

	text_puts(&r->out, is_group ? " of events '" : " of event '");
	if (is_group && table->group_name) {
		bool is_anonymous = same_string(table->group_name, "{anon_group}");

		text_printable(&r->out, is_anonymous ? "anon group" : table->group_name);
		text_puts(&r->out, " { ");
	}
	array_for_each(member, &table->members) {
		if (!member_is_shown(*member, r->options))
			continue;
		text_printf(&r->out, "%s%s", before, (*member)->event->name);
		before = ", ";
	}
	text_puts(&r->out, is_group && table->group_name ? " }'" : "'");
}

static void print_title(struct report *r, const struct table *table)
{
	const char *unit = " KMG";
	u64 samples = 0, period = 0;

	array_for_each(member, &table->members) {
		samples += (*member)->samples;
		period += (*member)->totals[SUM_PERIOD];
	}
	for (; samples > SAMPLES_PER_UNIT && unit[1]; unit++)
		samples /= SAMPLES_PER_UNIT;
	text_printf(&r->out, "# Samples: %" PRIu64 "%c", samples, *unit);
	print_event_names(r, table);
	text_printf(&r->out, "\n# Event count (approx.): %" PRIu64 "\n", period);
	if (r->options->selection.sockets)
		text_printf(&r->out, "# Processor Socket: %s\n", r->options->selection.sockets);
	text_puts(&r->out, "#\n");
}

/* A row of a level above the symbol has no name to go by, and stays. */
static bool has_chosen_name(const struct report *r, const struct row *row)
{
	const struct placed_column *symbol = layout_key(&r->histogram->layout, "symbol");
	const char *name;

	if (row->level < symbol->level)
		return true;
	name = row->keys[symbol->index].label->call.name;
	return name && strstr(name, r->options->selection.symbol_filter);
}

static bool is_shown(const struct report *r, const struct row *row, const struct member *leader)
{
	const struct layout *layout = &r->histogram->layout;
	u64 period = row_sums(layout, row, leader->index)[SUM_CHILDREN];

	if (percent_of(period, leader->totals[SUM_PERIOD]) < r->options->percent_limit)
		return false;
	return !layout->filters_rows || has_chosen_name(r, row);
}

/* Most rows are too light for any of their call graph to be shown, and need no runs. */
static void choose_graphs(struct report *r, const struct table *table)
{
	const struct layout *layout = &r->histogram->layout;
	const struct member *leader = leader_of(table);
	const struct call_node nothing = { 0 };
	u64 least;

	if (!leader || !layout->call_graphs)
		return;
	least = call_graph_least(&r->options->graph, &nothing, leader->totals[SUM_PERIOD]);
	array_for_each(row, &table->rows)
		if (row_sums(layout, *row, leader->index)[SUM_CHILDREN] < least ||
		    !is_shown(r, *row, leader))
			(*row)->nr_runs = 0;
}

static int print_graph(struct report *r, const struct row *row, const struct member *leader)
{
	const struct call_node *tree = row_tree(&r->trees, row, leader->totals[SUM_PERIOD]);

	if (!tree)
		return fail_memory(r->error);
	r->graph.event_period = leader->totals[SUM_PERIOD];
	call_tree_print(&r->out, tree, &r->graph);
	return 0;
}

/* With all that is below it: its call graph, or the rows of the next level. */
static int print_whole_row(struct report *r, const struct row *row, const struct member *leader)
{
	const struct row *first = row->family ? row->family->child : NULL;
	bool has_children = false;

	print_row(&r->rows, row);
	if (row->nr_runs && print_graph(r, row, leader) < 0)
		return -1;
	if (r->out.size > TEXT_FLUSH_AFTER && text_flush(&r->out, r->file, r->error) < 0)
		return -1;
	for (const struct row *child = first; child; child = child->family->sibling) {
		if (!is_shown(r, child, leader))
			continue;
		has_children = true;
		if (print_whole_row(r, child, leader) < 0)
			return -1;
	}
	if (first && !has_children)
		print_no_children(&r->rows, row);
	return 0;
}

static int print_table(struct report *r, struct table *table)
{
	const struct layout *layout = &r->histogram->layout;
	const struct member *leader = leader_of(table);

	if (!leader && !r->options->show_empty)
		return 0;
	row_printer_start(&r->rows, table);
	if (!table_sort(table, layout, (size_t)r->options->group_sort_index))
		return fail_memory(r->error);
	if (!r->options->quiet) {
		print_title(r, table);
		print_headings(&r->rows);
	}
	for (size_t i = 0; leader && i < table->rows.count; i++) {
		const struct row *row = table->rows.at[i];

		if (i + ROWS_AHEAD < table->rows.count)
			prefetch(table->rows.at[i + ROWS_AHEAD], row_size(layout, 1));
		if (!row->level && is_shown(r, row, leader) && print_whole_row(r, row, leader) < 0)
			return -1;
	}
	text_puts(&r->out, "\n\n");
	return 0;
}

static void print_preamble(struct report *r)
{
	const struct column_list *shown = &r->histogram->layout.shown;

	if (r->options->hints_at_header)
		text_puts(&r->out, HEADER_HINT);
	for (size_t i = 0; i < shown->count; i++) {
		if (!shown->at[i]->only_value)
			continue;
		text_printf(&r->out, "# %s: ", shown->at[i]->column->name);
		text_printable(&r->out, shown->at[i]->only_value);
		text_putc(&r->out, '\n');
	}
	if (!r->options->quiet)
		text_printf(&r->out, "#\n# Total Lost Samples: %" PRIu64 "\n#\n",
			    r->histogram->lost_samples);
}

static int print_report(struct report *r, const struct header *header)
{
	struct histogram *h = r->histogram;

	array_for_each(event, &header->events.all) {
		const struct member *member = rows_member(&h->rows, *event);

		if (!member)
			return fail_memory(r->error);
		if (!member->index)
			choose_graphs(r, member->table);
	}
	if (!callers_collect_runs(&h->callers))
		return fail_memory(r->error);

	print_preamble(r);
	/* The events of a group share a table, which is printed for the first of them. */
	array_for_each(member, &h->rows.members)
		if (!(*member)->index && print_table(r, (*member)->table) < 0)
			return -1;
	branch_statistics_print(&r->out, &h->branch_statistics);
	return text_flush(&r->out, r->file, r->error);
}

int tables_prepare(const struct table_options *options, struct session_options *session,
		   struct pp_error *error)
{
	/* Only the recording can tell whether a name is a tracepoint's field. */
	bool has_input = same_string(session->input, "-") || access(session->input, F_OK) == 0;
	struct layout layout;

	if (layout_sketch(&layout, options, has_input, error) < 0)
		return -1;
	session->images.lines = layout.needs & NEEDS_LINES;
	session->itrace.whole_records = layout.needs & NEEDS_SPE_RECORD;
	if (!layout.children && !layout.call_graphs)
		session->inlines = false;
	return 0;
}

int print_tables(FILE *file, struct session *session, const struct table_options *options,
		 const struct filter *filter, struct pp_error *error)
{
	struct histogram *h = histogram_read(session, options, filter, error);
	struct report r = { .options = options, .histogram = h, .file = file, .error = error };
	int result;

	if (!h)
		return -1;
	r.rows = (struct row_printer){
		.out = &r.out,
		.layout = &h->layout,
		.options = options,
		.style = { .address_digits = DIGITS_PER_BYTE * (int)session_word_size(session),
			   .nanoseconds = options->nanoseconds,
			   .machine = &session->batcher.machine },
	};
	r.trees = (struct tree_builder){ .callers = &h->callers,
					 .options = &options->graph,
					 .counts_branches = options->branch_history };
	r.graph = (struct graph_format){ .options = &options->graph,
					 .separator = options->separator,
					 .skip_first = h->layout.graph_repeats_row };
	result = print_report(&r, session->header);

	tree_builder_free(&r.trees);
	row_printer_free(&r.rows);
	text_free(&r.out);
	histogram_free(h);
	return result < 0 ? -1 : session_check_damage(session, error);
}
