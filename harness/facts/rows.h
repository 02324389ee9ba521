/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * Tables, rows and the calls of a graph make a tree. The key of each is that of the item above it,
 * and then its own name:
 *
 *	cycles: app main	a row of the table "cycles", with two keys
 *	cycles: app / main	a row of the second level of a hierarchy
 *	cycles: app > main;work	a call in the graph of a row
 *
 * Only items that are under the same one have an order among themselves.
 */
#ifndef PERFPROOF_HARNESS_FACTS_ROWS_H
#define PERFPROOF_HARNESS_FACTS_ROWS_H

#include "harness/facts/facts.h"

#define KIND_CALL "call"
#define KIND_BRANCH_TYPE "branch-type"
#define KIND_BLOCK "block"
#define FACT_ABOVE "above" /* a number that stands for the key of the item above */

#define CALLS_LEFT_OUT "..." /* the name of the rest of a fork */

struct fact_item *facts_add_under(struct facts *facts, const struct fact_item *above,
				  const char *kind, const char *name);

#endif
