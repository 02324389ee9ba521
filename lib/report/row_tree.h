/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * Builds one row's call tree from the stored stacks, to print it. Branches that are too light to be
 * shown are left out, so the work follows the size of the printed graph and not of the whole tree.
 */
#ifndef PERFPROOF_REPORT_ROW_TREE_H
#define PERFPROOF_REPORT_ROW_TREE_H

#include "report/callers.h"

/* Set the first three, and zero the rest. */
struct tree_builder {
	struct callers *callers; /* with their runs collected */
	const struct call_graph_options *options;
	bool counts_branches;

	struct piece *pieces; /* by the first of their stacks */
	struct call_group **group_of_site; /* by its number; NULL until it is needed */
	struct hash groups;
	ARRAY(struct call_group *) forks;
	ARRAY(struct open_node) open;
	struct arena lasting, nodes;
};

/* For a row that has runs. The tree lasts until the next call. NULL when memory has run out. */
const struct call_node *row_tree(struct tree_builder *builder, const struct row *row,
				 u64 event_period);
void tree_builder_free(struct tree_builder *builder);

#endif
