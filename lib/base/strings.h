/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Questions about C strings and paths. None takes NULL, allocates or looks at a file. */
#ifndef PERFPROOF_BASE_STRINGS_H
#define PERFPROOF_BASE_STRINGS_H

#include <string.h>

#include "base/types.h"

static inline bool same_string(const char *a, const char *b)
{
	return strcmp(a, b) == 0;
}

static inline bool starts_with(const char *string, const char *prefix)
{
	return strncmp(string, prefix, strlen(prefix)) == 0;
}

bool ends_with(const char *string, const char *suffix);
/* What follows the last '/'. */
const char *last_component(const char *path);

/* Of what precedes that, for "%.*s". */
static inline int directory_length(const char *path)
{
	return (int)(last_component(path) - path);
}

#endif
