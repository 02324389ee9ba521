/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * Reads the tables of "report --stdio" by their headings, so that every value has the name of its
 * column; see cells.h. The items are those of harness/facts/rows.h. A table lists its columns in
 * the facts "column". A row's name is the values of its keys, and its facts are its fields.
 *
 * table.c needs no headings, and serves to compare two outputs.
 */
#ifndef PERFPROOF_HARNESS_ADAPTER_COLUMNS_H
#define PERFPROOF_HARNESS_ADAPTER_COLUMNS_H

#include "harness/facts/rows.h"

void columns_read(struct facts *facts, const struct words *arguments, const char *output);

#endif
