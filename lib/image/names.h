/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * Chooses where an image's symbols come from, and loads them: its ELF files, the kernel's list that
 * all modules share, or a JIT compiler's map. A list that has mistakes is told of.
 */
#ifndef PERFPROOF_IMAGE_NAMES_H
#define PERFPROOF_IMAGE_NAMES_H

#include "image/files.h"
#include "image/symbols.h"

/* The kernel's list, which is read when an image first needs it. @lock guards the rest. */
struct kallsyms {
	pthread_mutex_t lock;
	struct image_key kernel; /* of the recording */
	struct lines lines;
	bool given; /* by the user: then @lines is open, and comes before vmlinux */
	bool read;
	struct symbols of_kernel, of_modules;
};

void kallsyms_free(struct kallsyms *kallsyms);

/* A zeroed one has no symbols. */
struct image_names {
	struct symbols own;
	struct symbols *listed; /* not NULL: this table of the kallsyms is used instead */
	u64 bias; /* what to add to an offset, where no segment says */
	struct elf_file debugdata;
	struct lines perf_map;
};

/* @name is the image's. It takes the lock of @kallsyms. */
void names_load(struct image_names *names, struct image_files *files, struct kallsyms *kallsyms,
		const char *name);
void names_free(struct image_names *names);

/* What to add to an address of the recorded kernel to find it in the vmlinux, which is open. */
u64 vmlinux_shift(struct image_files *files);

#endif
