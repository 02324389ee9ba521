/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * The words of a line such as: pid=7 path="/a b" ips=1,2,3
 * A name may repeat, and each use takes the next value. "ips=1,2" is short for "ips=1 ips=2".
 */
#ifndef PERFPROOF_DATA_FIELDS_H
#define PERFPROOF_DATA_FIELDS_H

#include "base/array.h"
#include "base/text.h"

struct field {
	const char *name, *value;
	bool taken;
};

struct fields {
	ARRAY(struct field) all;
	struct text *asked; /* not NULL: gets a space and the name for each fields_take() */
};

/* Cuts up @line, which must outlive @fields. Returns NULL, or what is wrong with it. */
const char *fields_split(struct fields *fields, char *line);
void fields_free(struct fields *fields);

/* The next value of @name, or NULL. */
const char *fields_take(struct fields *fields, const char *name);
/* Value number @index of @name, taken or not; or NULL. */
const char *fields_get(const struct fields *fields, const char *name, size_t index);
/* How many values of @name are left. */
size_t fields_count(const struct fields *fields, const char *name);
/* The name of a field that was never taken, or NULL. */
const char *fields_unused(const struct fields *fields);

/* Decimal or hexadecimal, with or without a minus sign. */
bool fields_number(const char *value, u64 *number);

#endif
