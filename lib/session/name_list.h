/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * A set of names that the user gives, as in perf: between commas, where "file://PATH" stands for
 * the lines of that file. Once it is made, any thread may search it.
 */
#ifndef PERFPROOF_SESSION_NAME_LIST_H
#define PERFPROOF_SESSION_NAME_LIST_H

#include "base/array.h"
#include "base/error.h"
#include "base/hash.h"

/* A zeroed one is empty. */
struct name_list {
	ARRAY(const char *) all;
	struct hash by_name;
	struct arena arena;
};

/* Adds the names in @list, which may be NULL. Fails if a file cannot be read. */
int name_list_parse(struct name_list *names, const char *list, struct pp_error *error);
/* @name may be NULL. */
bool name_list_has(const struct name_list *names, const char *name);
void name_list_free(struct name_list *names);

#endif
