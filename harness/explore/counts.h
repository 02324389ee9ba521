/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* "stat report" on counters of some CPUs. Each sample step adds to one of them. */
#ifndef PERFPROOF_HARNESS_EXPLORE_COUNTS_H
#define PERFPROOF_HARNESS_EXPLORE_COUNTS_H

#include "harness/explore/query.h"

/* It writes the whole recording. */
query_asker ask_stat;

#endif
