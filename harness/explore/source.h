/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Source lines and inlined calls. Each sample step is at some instruction of a described program.
 */
#ifndef PERFPROOF_HARNESS_EXPLORE_SOURCE_H
#define PERFPROOF_HARNESS_EXPLORE_SOURCE_H

#include "harness/explore/query.h"

query_asker ask_source;

#endif
