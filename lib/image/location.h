/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Where an instruction is in the source. A line is "file.c:12", or NULL if it is not known. */
#ifndef PERFPROOF_IMAGE_LOCATION_H
#define PERFPROOF_IMAGE_LOCATION_H

#include "base/types.h"

struct inlined_call {
	const char *function;
	const char *line; /* inside that function */
};

struct source_location {
	const char *line; /* in the function that has the symbol: the outermost call, if any */
	size_t nr_inlined;
	struct inlined_call inlined[]; /* the innermost first */
};

/* The line of the instruction itself, as addr2line gives it. */
static inline const char *innermost_line(const struct source_location *location)
{
	return location->nr_inlined ? location->inlined[0].line : location->line;
}

#endif
