/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * The call graph under a row of a table. A tree gives an item for each frame, and a flat or a
 * folded graph one for each stack. The number that is printed beside it is its fact "value".
 */
#ifndef PERFPROOF_HARNESS_ADAPTER_GRAPH_H
#define PERFPROOF_HARNESS_ADAPTER_GRAPH_H

#include "harness/facts/rows.h"

enum graph_style { STYLE_NONE, STYLE_TREE, STYLE_FLAT, STYLE_FOLDED };

/* A branch of a tree that may still go on. */
struct open_branch {
	size_t column; /* of its fork */
	const struct fact_item *last;
};

struct graph_reader {
	struct facts *facts;
	enum graph_style style;
	const struct fact_item *row; /* NULL before the first */
	ARRAY(struct open_branch) branches;
	struct fact_item *stack; /* of a flat graph: the one whose frames follow */
	size_t nr_frames;
};

void graph_reader_open(struct graph_reader *reader, struct facts *facts,
		       const struct words *arguments);
void graph_begin(struct graph_reader *reader, const struct fact_item *row);
/* False if the line is none of a graph's. It relies on rows that begin with a number. */
bool graph_read_line(struct graph_reader *reader, const char *line);
void graph_reader_close(struct graph_reader *reader);

#endif
