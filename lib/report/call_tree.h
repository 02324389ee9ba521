/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * Stacks added up as a tree, with a node for each path from the root. The root has no label. A
 * node's children are listed from the last to appear in the recording to the first.
 */
#ifndef PERFPROOF_REPORT_CALL_TREE_H
#define PERFPROOF_REPORT_CALL_TREE_H

#include "base/hash.h"

/* A function. The strings come from one pool, so they are compared by their addresses. */
struct call_label {
	const char *name, *image;
	u64 address; /* of the symbol; if there is no name, of the instruction */
	bool inlined;
};

static inline bool call_labels_equal(const struct call_label *a, const struct call_label *b)
{
	return a->name == b->name && a->image == b->image && a->address == b->address &&
	       a->inlined == b->inlined;
}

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
	const struct branch_counts *branches; /* NULL unless they are to be printed */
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

#endif
