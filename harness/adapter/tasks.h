/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * Reads what report tells of threads: "--tasks" and "--mmaps", and the counts of "--threads". The
 * key of each item begins with its thread's id.
 */
#ifndef PERFPROOF_HARNESS_ADAPTER_TASKS_H
#define PERFPROOF_HARNESS_ADAPTER_TASKS_H

#include "harness/facts/facts.h"

#define KIND_TASK "task"
#define KIND_TASK_MAP "task-map" /* "TID START" */
#define KIND_TASK_COUNT "task-count" /* "TID EVENT" */

void tasks_read(struct facts *facts, const char *output);

#endif
