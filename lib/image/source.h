/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * From an address to its source line and the functions inlined there. A unit's entries are read
 * when an address in it is first asked about. DWARF that is damaged is told of, and what was read
 * before the damage is used. Not thread-safe.
 */
#ifndef PERFPROOF_IMAGE_SOURCE_H
#define PERFPROOF_IMAGE_SOURCE_H

#include "image/debug_info.h"
#include "image/location.h"

/* The owner sets the first three members; the rest begin as zeros. */
struct source {
	struct debug_info *info; /* it has DWARF */
	struct image_files *files;
	bool lines; /* without them, only inlined calls are looked for, which is faster */

	bool indexed;
	ARRAY(struct unit *) units;
	struct spans unit_spans;
	struct arena arena;
};

/* Lasts as long as @source. NULL if the address has no information, or memory has run out. */
const struct source_location *source_find(struct source *source, u64 address);
/* Before the debug information is closed. */
void source_free(struct source *source);

#endif
