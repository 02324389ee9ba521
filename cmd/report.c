// SPDX-License-Identifier: LGPL-2.1-or-later
/* "perfproof report": the options of its tables, and the choice between them and a dump. */
#include "base/parse.h"
#include "cmd/reading.h"
#include "report/dump.h"
#include "report/table.h"

enum { PERCENTAGE_ABSOLUTE, PERCENTAGE_RELATIVE }; /* in the order of the option's words */

struct report {
	struct table_options table;
	bool stats, dump, stdio;
	bool inverted, no_call_graph;
	int percentage;
};

static int parse_graph(void *graph, const char *list, struct pp_error *error)
{
	return call_graph_parse(graph, list, error);
}

/* As in perf, it is the call graphs' threshold too, unless a later -g gives one. */
static int parse_limit(void *table, const char *value, struct pp_error *error)
{
	struct table_options *options = table;
	char *end;

	options->percent_limit = strtod(value, &end);
	options->graph.threshold = options->percent_limit;
	if (end == value || *end)
		return fail(error, "--percent-limit %s: expected a number", value);
	return 0;
}

static int parse_quantum(void *nanoseconds, const char *value, struct pp_error *error)
{
	enum { NEXT_UNIT = 1000 };
	char *unit;
	u64 time = strtoull(value, &unit, 10);
	bool valid = unit != value && *value != '-' && time;
	int steps = *unit ? word_index("ns us ms s", " ", unit + strspn(unit, " ")) : 0;

	for (int i = 0; i < steps; i++)
		valid &= !__builtin_mul_overflow(time, NEXT_UNIT, &time);
	if (!valid || steps < 0)
		return fail(error, "--time-quantum %s: expected a time such as 10ms, 500us or 1s",
			    value);
	*(u64 *)nanoseconds = time;
	return 0;
}

static int prepare(struct reading *reading, void *context, struct pp_error *error)
{
	struct report *r = context;
	struct call_graph_options *graph = &r->table.graph;

	if (r->inverted)
		graph->order = ORDER_CALLER;
	if (r->no_call_graph)
		graph->style = GRAPH_NONE;
	if (r->table.branch_history) {
		graph->with_branches = true;
		graph->key = GRAPH_BY_ADDRESS;
	}
	r->table.hints_at_header = !reading->header && !r->table.quiet;
	r->table.relative = r->percentage == PERCENTAGE_RELATIVE;

	if (r->stats || r->dump)
		reading->options.inlines = false;
	reading->options.itrace.off |= r->stats;
	reading->options.itrace.only_packets = r->dump;
	reading->streams = r->dump;
	return tables_prepare(&r->table, &reading->options, error);
}

static int print(struct session *session, const struct reading *reading, void *context,
		 struct pp_error *error)
{
	const struct report *r = context;

	if (!r->stats && !r->dump)
		return print_tables(stdout, session, &r->table, &reading->filter, error);
	if (r->table.hints_at_header && !r->stats)
		fputs(HEADER_HINT, stdout);
	return print_dump(stdout, session, r->dump, error);
}

enum status command_report(int argc, char **argv, const struct global_options *global)
{
	struct report r = { .table.graph = DEFAULT_CALL_GRAPH };
	struct table_options *table = &r.table;
	struct selection_options *select = &table->selection;
	const struct option options[] = {
		{ .letter = 's',
		  .name = "sort",
		  .argument = "KEYS",
		  .help = "comm, pid, cpu, dso, symbol, srcline, mem, tlb and more",
		  .string = &table->sort },
		{ .letter = 'F',
		  .name = "fields",
		  .argument = "COLUMNS",
		  .help = "overhead, sample, period, any key, and more",
		  .string = &table->fields },
		{ .letter = 'n',
		  .name = "show-nr-samples",
		  .help = "add a column of samples",
		  .flag = &table->show_samples },
		{ .name = "show-total-period",
		  .help = "add a column of periods",
		  .flag = &table->show_period },
		{ .name = "show-cpu-utilization",
		  .help = "add columns for the kernel and for user space",
		  .flag = &table->show_cpu_utilization },
		{ .name = "children",
		  .help = "count callees for callers, or --no-children",
		  .flag = &table->no_children,
		  .inverted = true },
		{ .name = "group",
		  .help = "one table for the events of a group",
		  .flag = &table->group },
		{ .name = "group-sort-idx",
		  .argument = "N",
		  .help = "sort by that event of a group, from 0",
		  NUMBER(&table->group_sort_index, 0, UINT32_MAX) },
		{ .letter = 'H',
		  .name = "hierarchy",
		  .help = "a level of rows for each key",
		  .flag = &table->hierarchy },
		{ .letter = 'b',
		  .name = "branch-stack",
		  .help = "count the sampled branches",
		  .flag = &table->branches },
		{ .name = "mem-mode",
		  .help = "weigh by latency, and sort by the memory access",
		  .flag = &table->memory },
		{ .name = "latency",
		  .help = "weigh by wall-clock time, from context switches",
		  .flag = &table->latency },
		{ .letter = 'g',
		  .name = "call-graph",
		  .argument = "[HOW]",
		  .help = "none, graph, fractal, flat, folded; 0.5; caller; srcline",
		  .parse = parse_graph,
		  .target = &table->graph },
		{ .name = "no-call-graph", .help = "as -g none", .flag = &r.no_call_graph },
		{ .letter = 'G', .name = "inverted", .help = "as -g caller", .flag = &r.inverted },
		{ .name = "branch-history",
		  .help = "begin call graphs with the last branches",
		  .flag = &table->branch_history },
		{ .name = "ignore-callees",
		  .argument = "REGEX",
		  .help = "count callees as these functions themselves",
		  .string = &select->ignore_callees },
		{ .letter = 'p',
		  .name = "parent",
		  .argument = "REGEX",
		  .help = "sort by the nearest caller with such a name",
		  .string = &select->parent },
		{ .letter = 'x',
		  .name = "exclude-other",
		  .help = "only samples that have such a parent",
		  .flag = &select->exclude_other },
		{ .name = "symbol-filter",
		  .argument = "TEXT",
		  .help = "only functions with this in their name",
		  .string = &select->symbol_filter },
		{ .letter = 'U',
		  .name = "hide-unresolved",
		  .help = "ignore what has no name",
		  .flag = &select->hide_unresolved },
		{ .name = "socket-filter",
		  .argument = "N",
		  .help = "only this socket",
		  .string = &select->sockets },
		{ .name = "parallelism",
		  .argument = "LIST",
		  .help = "only while so many threads ran",
		  .string = &select->parallelism },
		{ .name = "switch-on",
		  .argument = "EVENT",
		  .help = "only after a sample of this event",
		  .string = &select->switch_on },
		{ .name = "switch-off",
		  .argument = "EVENT",
		  .help = "and until one of this",
		  .string = &select->switch_off },
		{ .name = "show-on-off-events",
		  .help = "count those samples too",
		  .flag = &select->show_on_off_events },
		{ .name = "percent-limit",
		  .argument = "N",
		  .help = "leave out rows below N percent",
		  .abbreviation = "per",
		  .parse = parse_limit,
		  .target = table },
		{ .name = "percentage",
		  .argument = "absolute|relative",
		  .help = "of all samples, or of those that pass the filters",
		  .choice = &r.percentage },
		{ .name = "skip-empty",
		  .help = "leave out events without samples, or --no-skip-empty",
		  .flag = &table->show_empty,
		  .inverted = true },
		{ .name = "time-quantum",
		  .argument = "TIME",
		  .help = "the step of the key \"time\" (100ms)",
		  .parse = parse_quantum,
		  .target = &table->time_quantum },
		{ .name = "raw-trace",
		  .help = "show tracepoints' fields without their print formats",
		  .flag = &table->raw_trace },
		{ .name = "ns", .help = "print times in nanoseconds", .flag = &table->nanoseconds },
		{ .letter = 't',
		  .name = "field-separator",
		  .argument = "TEXT",
		  .help = "put this between the columns",
		  .string = &table->separator },
		{ .letter = 'w',
		  .name = "column-widths",
		  .argument = "LIST",
		  .help = "fixed widths, such as 0,8,20",
		  .string = &table->widths },
		{ .letter = 'q',
		  .name = "quiet",
		  .help = "print no headings",
		  .flag = &table->quiet },
		{ .name = "stats", .help = "count the records", .flag = &r.stats },
		{ .letter = 'D',
		  .name = "dump-raw-trace",
		  .help = "print every record",
		  .flag = &r.dump },
		{ .name = "stdio",
		  .help = "as in perf; there is no other interface",
		  .flag = &r.stdio },
		{ 0 },
	};
	struct command_line line = {
		.name = "report",
		.synopsis = "[OPTION...]",
		.example = "-i perf.data --no-children -g none --sort dso,symbol",
		.lists = { options },
	};
	struct reading reading = { .prepare = prepare, .print = print, .context = &r };

	return run_reading(&reading, &line, argc, argv, global);
}
