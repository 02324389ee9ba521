/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Commands that list samples or threads, and that the model of harness/profile judges. */
#ifndef PERFPROOF_HARNESS_EXPLORE_LISTINGS_H
#define PERFPROOF_HARNESS_EXPLORE_LISTINGS_H

#include "harness/explore/recorder.h"

/* "script" with several filters and the fields that need names. */
query_asker ask_chosen;
/* "report --tasks" or "--mmaps". */
query_asker ask_tasks;
/* The first thread gets a name and a map. */
void tasks_begin(struct recorder *r);

#endif
