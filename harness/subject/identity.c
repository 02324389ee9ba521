// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/subject/identity.h"

#include <ctype.h>
#include <stdlib.h>

bool version_parse(const char *text, struct version *version)
{
	struct version parsed;
	char *end;

	if (!isdigit((u8)*text))
		return false;
	parsed.major = (unsigned int)strtoul(text, &end, 10);
	if (*end != '.' || !isdigit((u8)end[1]))
		return false;
	parsed.minor = (unsigned int)strtoul(end + 1, NULL, 10);
	*version = parsed;
	return true;
}

int version_compare(struct version a, struct version b)
{
	return a.major != b.major ? COMPARE(a.major, b.major) : COMPARE(a.minor, b.minor);
}
