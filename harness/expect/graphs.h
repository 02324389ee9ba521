/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The calls that are expected under a row of a table. */
#ifndef PERFPROOF_HARNESS_EXPECT_GRAPHS_H
#define PERFPROOF_HARNESS_EXPECT_GRAPHS_H

#include "harness/facts/facts.h"
#include "harness/profile/rows.h"

/* Adds them under @item, which stands for @row. Calls that are told apart by their addresses are
 * named by their functions alone unless it @shows_places. */
void expect_graph(struct facts *facts, const struct tally *tally, const struct tallied_row *row,
		  const struct fact_item *item, bool shows_places);

#endif
