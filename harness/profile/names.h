/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * The functions and variables that a case describes: the "symbol" statements of its ELF files, and
 * the lines of its kallsyms. They must not overlap.
 */
#ifndef PERFPROOF_HARNESS_PROFILE_NAMES_H
#define PERFPROOF_HARNESS_PROFILE_NAMES_H

#include "util/statements.h"

#define ROOT_FOLDER "symfs" /* of a case's own files */
#define KERNEL_IMAGE "[kernel.kallsyms]"

struct named_range {
	const char *name;
	const char *path; /* as a record has it, or KERNEL_IMAGE */
	u64 start, size; /* in its file; in the kernel, in memory */
	bool is_data;
};

struct known_names {
	ARRAY(struct named_range) all;
};

void known_names_read(struct known_names *names, const struct statements *statements,
		      struct arena *arena);
/* NULL if nothing is there. */
const struct named_range *known_names_find(const struct known_names *names, const char *path,
					   u64 place);
void known_names_free(struct known_names *names);

#endif
