/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The text of a call tree, in the styles of perf report's -g. */
#ifndef PERFPROOF_REPORT_CALL_GRAPH_H
#define PERFPROOF_REPORT_CALL_GRAPH_H

#include "base/text.h"
#include "report/call_tree.h"

enum call_graph_style { GRAPH_NONE, GRAPH_ABSOLUTE, GRAPH_FRACTAL, GRAPH_FLAT, GRAPH_FOLDED };
enum call_graph_order { ORDER_DEFAULT, ORDER_CALLER, ORDER_CALLEE };
enum call_graph_value { VALUE_PERCENT, VALUE_PERIOD, VALUE_COUNT };
/* What makes two frames the same call. */
enum call_graph_key { GRAPH_BY_FUNCTION, GRAPH_BY_ADDRESS, GRAPH_BY_LINE };

struct call_graph_options {
	enum call_graph_style style;
	enum call_graph_order order;
	enum call_graph_value value;
	enum call_graph_key key;
	double threshold; /* percent; less is not shown */
	u64 limit; /* of the branches shown at a fork; 0 for none */
	bool with_branches; /* a sample's last branches come before its callers */
};

#define DEFAULT_CALL_GRAPH \
	((struct call_graph_options){ .style = GRAPH_ABSOLUTE, .threshold = 0.5 })

/* As perf's -g: words and numbers between commas, such as "graph,0.5,caller". */
int call_graph_parse(struct call_graph_options *options, const char *list, struct pp_error *error);

/* A child of @parent with less than this period is not shown, and nor is anything below it. */
u64 call_graph_least(const struct call_graph_options *options, const struct call_node *parent,
		     u64 event_period);

struct graph_format {
	const struct call_graph_options *options;
	u64 event_period;
	const char *separator; /* of a folded stack's calls; NULL for the usual one */
	bool skip_first; /* leaves out the function that the row itself names */
};

/* The tree may lack what is not shown. A failure to allocate is left in out->failed. */
void call_tree_print(struct text *out, const struct call_node *root,
		     const struct graph_format *format);

#endif
