/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * Reads "c2c report --stdio --no-source". Its counts have the names of harness/profile/sharing.c.
 * A cache line's key is its address. That of an offset in it is "LINE+OFFSET", and then what else
 * tells its rows apart: the process, the thread and the address of the code.
 */
#ifndef PERFPROOF_HARNESS_ADAPTER_C2C_H
#define PERFPROOF_HARNESS_ADAPTER_C2C_H

#include "harness/facts/facts.h"

#define KIND_ALL_ACCESSES "accesses"
#define KIND_SHARED_ACCESSES "shared-accesses"
#define KIND_CACHE_LINE "cache-line"
#define KIND_LINE_HEADING "line-heading" /* above its offsets */
#define KIND_LINE_OFFSET "line-offset"

void c2c_read(struct facts *facts, const struct words *arguments, const char *output);

/* Whether the accesses of an offset are told apart by @what: "pid", "tid", "iaddr" or "dso". */
bool c2c_coalesces_by(const struct words *arguments, const char *what);
/* The key of an offset, from its facts "line", "offset", "pid", "tid" and "ip". */
const char *c2c_offset_key(const struct fact_item *item, struct arena *arena);

#endif
