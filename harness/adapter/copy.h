/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * The output of "inject", which is a recording and not text: an item for each record, with every
 * field under its name in lib/data. This reaches the fields that perf never prints.
 */
#ifndef PERFPROOF_HARNESS_ADAPTER_COPY_H
#define PERFPROOF_HARNESS_ADAPTER_COPY_H

#include "harness/facts/facts.h"

/* If there is no file, there are no items. One that is no recording is unreadable. */
void copy_read_records(struct facts *facts, const char *path);
/* The same for the features of its header. One that is damaged has no item. */
void copy_read_features(struct facts *facts, const char *path);

#endif
