// SPDX-License-Identifier: LGPL-2.1-or-later
#include "cmd/reading.h"
#include "report/dump.h"
#include "report/table.h"

struct report {
	struct table_options table;
	bool stats, dump, stdio;
};

static int parse_sort(void *keys, const char *list, struct pp_error *error)
{
	return sort_keys_parse(keys, list, error);
}

static int parse_graph(void *graph, const char *list, struct pp_error *error)
{
	return call_graph_parse(graph, list, error);
}

static int parse_limit(void *limit, const char *value, struct pp_error *error)
{
	char *end;

	*(double *)limit = strtod(value, &end);
	return end == value || *end ? fail(error, "--percent-limit %s: expected a number", value) :
				      0;
}

static int prepare(struct reading *reading, void *context, struct pp_error *error)
{
	const struct report *r = context;

	if (r->stats || r->dump || (r->table.no_children && r->table.graph.style == GRAPH_NONE))
		reading->options.inlines = false;
	reading->options.itrace.off |= r->stats;
	reading->options.itrace.only_packets = r->dump;
	reading->options.images.lines = sorts_by(&r->table.keys, KEY_SRCLINE);
	(void)error;
	reading->streams = r->dump;
	return 0;
}

static int print(struct session *session, const struct reading *reading, void *context,
		 struct pp_error *error)
{
	const struct report *r = context;

	if (!reading->header && !r->table.quiet && !r->stats)
		puts("# To display the perf.data header info, please use --header/--header-only "
		     "options.\n#");
	if (r->stats || r->dump)
		return print_dump(stdout, session, r->dump, error);
	return print_tables(stdout, session, &r->table, &reading->filter, error);
}

enum status command_report(int argc, char **argv, const struct global_options *global)
{
	struct report r = { .table.graph = DEFAULT_CALL_GRAPH };
	const struct option options[] = {
		{ 's', "sort", "KEYS", "comm, pid, cpu, dso, symbol, srcline, mem, tlb and more",
		  .parse = parse_sort, .target = &r.table.keys },
		{ 'n', "show-nr-samples", NULL, "add a column of samples",
		  .flag = &r.table.show_samples },
		{ 0, "show-total-period", NULL, "add a column of periods",
		  .flag = &r.table.show_period },
		{ 0, "children", NULL, "count callees for callers, or --no-children",
		  .flag = &r.table.no_children, .inverted = true },
		{ 'g', "call-graph", "[HOW]", "none, graph, fractal, flat, folded; 0.5; caller",
		  .parse = parse_graph, .target = &r.table.graph },
		{ 0, "percent-limit", "N", "leave out rows below N percent", .parse = parse_limit,
		  .target = &r.table.percent_limit },
		{ 'q', "quiet", NULL, "print no headings", .flag = &r.table.quiet },
		{ 0, "mem-mode", NULL, "weigh by latency, and sort by the memory access",
		  .flag = &r.table.memory },
		{ 0, "stats", NULL, "count the records", .flag = &r.stats },
		{ 'D', "dump-raw-trace", NULL, "print every record", .flag = &r.dump },
		{ 0, "stdio", NULL, "as in perf; there is no other interface", .flag = &r.stdio },
		{ 0 },
	};
	struct command_line line = { "report",
				     "[OPTION...]",
				     "-i perf.data --no-children -g none --sort dso,symbol",
				     { options } };
	struct reading reading = { .prepare = prepare, .print = print, .context = &r };

	return run_reading(&reading, &line, argc, argv, global);
}
