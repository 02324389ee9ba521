/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* "report" with random sort keys and options, each of which comes from an option step. */
#ifndef PERFPROOF_HARNESS_EXPLORE_TABLES_H
#define PERFPROOF_HARNESS_EXPLORE_TABLES_H

#include "harness/explore/recorder.h"

query_asker ask_table;
/* Names the first thread and the cgroups, so that no column is left open, and maps the library. */
void table_begin(struct recorder *r);

#endif
