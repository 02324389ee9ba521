/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The stacks that went through one row of a report, and their text. */
#ifndef PERFPROOF_REPORT_CALL_TREE_H
#define PERFPROOF_REPORT_CALL_TREE_H

#include "base/hash.h"
#include "base/text.h"

enum call_graph_style { GRAPH_NONE, GRAPH_ABSOLUTE, GRAPH_FRACTAL, GRAPH_FLAT, GRAPH_FOLDED };
enum call_graph_order { ORDER_DEFAULT, ORDER_CALLER, ORDER_CALLEE };
enum call_graph_value { VALUE_PERCENT, VALUE_PERIOD, VALUE_COUNT };

struct call_graph_options {
	enum call_graph_style style;
	enum call_graph_order order;
	enum call_graph_value value;
	double threshold; /* percent; less is not shown */
	u64 limit; /* of the branches shown at a fork; 0 for none */
};

#define DEFAULT_CALL_GRAPH ((struct call_graph_options){ GRAPH_ABSOLUTE, .threshold = 0.5 })

/* As perf's -g: words and numbers between commas, such as "graph,0.5,caller". */
int call_graph_parse(struct call_graph_options *options, const char *list, struct pp_error *error);

/* A function. The strings come from one pool, so they are compared by their addresses. */
struct call_label {
	const char *name, *image;
	u64 address; /* of the symbol; if there is no name, of the instruction */
	bool inlined;
};

struct weight {
	u64 period, samples;
};

static inline void add_weight(struct weight *sum, struct weight more)
{
	sum->period += more.period;
	sum->samples += more.samples;
}

struct call_node {
	struct call_label label;
	struct call_node *parent, *child, *sibling;
	struct call_node *recent; /* the child that the last stack took, as the next mostly does */
	struct weight own, total; /* of the stacks that end here, and of all that come here */
};

struct call_trees {
	struct hash nodes;
	struct arena arena;
};

/* Adds a stack under @root. False when memory has run out. */
bool call_tree_add(struct call_trees *trees, struct call_node *root,
		   const struct call_label *labels, size_t count, u64 period);
void call_trees_free(struct call_trees *trees);

/* @skip_first leaves out the function that the row itself names. */
void call_tree_print(struct text *out, const struct call_node *root,
		     const struct call_graph_options *options, u64 event_period, bool skip_first);

#endif
