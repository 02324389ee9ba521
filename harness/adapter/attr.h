/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* An event's attr, as a header lists it: "name = cpu-clock, , id = { 7, 8 }, size = 128, ...". */
#ifndef PERFPROOF_HARNESS_ADAPTER_ATTR_H
#define PERFPROOF_HARNESS_ADAPTER_ATTR_H

#include "harness/facts/facts.h"

/*
 * Adds an item of KIND_EVENT. Its facts have the names of the members of struct attr. @equals is
 * what stands between a field's name and its value.
 */
struct fact_item *attr_read(struct facts *facts, const char *fields, const char *equals);

#endif
