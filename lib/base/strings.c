// SPDX-License-Identifier: LGPL-2.1-or-later
#include "base/strings.h"

bool ends_with(const char *string, const char *suffix)
{
	size_t length = strlen(string), tail = strlen(suffix);

	return length >= tail && same_string(string + length - tail, suffix);
}

const char *last_component(const char *path)
{
	const char *slash = strrchr(path, '/');

	return slash ? slash + 1 : path;
}
