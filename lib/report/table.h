/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* "perf report --stdio": a table for each event. */
#ifndef PERFPROOF_REPORT_TABLE_H
#define PERFPROOF_REPORT_TABLE_H

#include "report/call_graph.h"
#include "report/histogram.h"

struct table_options {
	struct sort_keys keys; /* none for the default */
	struct call_graph_options graph;
	bool no_children, show_samples, show_period, quiet, memory;
	double percent_limit;
};

/* Names between commas, as perf's --sort. */
int sort_keys_parse(struct sort_keys *keys, const char *list, struct pp_error *error);

int print_tables(FILE *file, struct session *session, const struct table_options *options,
		 const struct filter *filter, struct pp_error *error);

#endif
