/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What the user asks of a report. The members mean what perf's options of those names do. */
#ifndef PERFPROOF_REPORT_TABLE_OPTIONS_H
#define PERFPROOF_REPORT_TABLE_OPTIONS_H

#include "report/call_graph.h"

/* Which samples make rows, beyond what struct filter says. Each string may be NULL. */
struct selection_options {
	const char *symbol_filter; /* a part of the name */
	const char *parent, *ignore_callees; /* extended regular expressions */
	const char *sockets, *parallelism; /* numbers and ranges */
	const char *switch_on, *switch_off; /* events */
	bool show_on_off_events, exclude_other, hide_unresolved;
};

/* A zeroed one, with DEFAULT_CALL_GRAPH, asks for the default report. */
struct table_options {
	const char *sort, *fields; /* names between commas; after a '+' they add to the default */
	const char *separator, *widths;
	struct call_graph_options graph;
	struct selection_options selection;

	bool no_children, show_samples, show_period, show_cpu_utilization;
	bool memory, branches, latency; /* what a row is weighed by */
	bool branch_history; /* call graphs say how their branches went */
	bool raw_trace; /* tracepoints' fields are shown without their print formats */
	bool hints_at_header; /* the text begins as perf's does without --header */
	bool group, hierarchy, quiet, nanoseconds, show_empty;
	bool relative; /* percentages are of the samples that pass the filters, and not of all */
	u64 group_sort_index;
	u64 time_quantum; /* in nanoseconds; 0 for the default */
	double percent_limit;
};

#endif
