/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What an MMAP record maps: which image, under which name, with which build id. */
#ifndef PERFPROOF_MACHINE_MAPPING_H
#define PERFPROOF_MACHINE_MAPPING_H

#include "data/header.h"
#include "image/images.h"
#include "machine/maps.h"

struct mapper {
	const struct header *header;
	struct images *images;
	struct hash build_ids; /* by path; gives an index in the header's table, plus one */
	size_t indexed;
};

/* The code that a process lists in its /tmp/perf-PID.map. NULL when memory has run out. */
struct image *jit_image(struct mapper *mapper, s32 pid);

/* Whether an MMAP record is of the kernel or a module, by its path and address alone. */
bool is_kernel_map(const struct record *record);

/* Each fills @map, and returns false when memory has run out. */
bool map_user(struct mapper *mapper, const struct record *record, struct map *map);
/* The image is NULL for a map that holds no symbols of its own. */
bool map_kernel(struct mapper *mapper, const struct record *record, struct map *map);
bool map_kernel_code(struct mapper *mapper, const struct record *ksymbol, struct map *map);
/* For a recording that does not say where the kernel was. */
bool map_default_kernel(struct mapper *mapper, struct map *map);

#endif
