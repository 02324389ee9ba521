/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The build ids of the files that samples are in: from the header, or as "inject" finds them. */
#ifndef PERFPROOF_HARNESS_EXPLORE_IDS_H
#define PERFPROOF_HARNESS_EXPLORE_IDS_H

#include "harness/explore/recorder.h"

query_asker ask_ids;
/* Gives each file that was mapped an id, and states those that must be listed. */
void ids_finish(struct recorder *r);

#endif
