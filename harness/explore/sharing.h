/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* "c2c report" on threads that load and store in a few cache lines, from two NUMA nodes. */
#ifndef PERFPROOF_HARNESS_EXPLORE_SHARING_H
#define PERFPROOF_HARNESS_EXPLORE_SHARING_H

#include "harness/explore/recorder.h"

query_asker ask_sharing;
/* As table_begin(), and describes the nodes and maps the data. */
void sharing_begin(struct recorder *r);
void step_access(struct recorder *r);

#endif
