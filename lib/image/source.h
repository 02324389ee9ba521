/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* From an address to its source line and the functions inlined there. Not thread-safe. */
#ifndef PERFPROOF_IMAGE_SOURCE_H
#define PERFPROOF_IMAGE_SOURCE_H

#include <elfutils/libdw.h>

#include "base/arena.h"
#include "base/array.h"

struct inlined_call {
	const char *function;
	const char *line; /* "file.c:12", inside that function; or NULL */
};

struct source_location {
	const char *line; /* in the function that has the symbol; or NULL */
	size_t nr_inlined;
	struct inlined_call inlined[]; /* the innermost first */
};

struct span {
	u64 start, end;
	u64 reach; /* the highest end up to here */
	void *owner;
};

/* Addresses, sorted, and what covers them. */
struct spans {
	ARRAY(struct span) all;
};

struct source {
	Dwarf *dwarf;
	bool lines; /* without them, only inlined calls are looked for, which is faster */
	bool indexed;
	struct spans units;
	struct arena arena;
};

/* Lasts as long as @source. NULL if the address has no information, or memory has run out. */
const struct source_location *source_find(struct source *source, u64 address);
/* Leaves the Dwarf open. */
void source_free(struct source *source);

#endif
