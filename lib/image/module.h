/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * Where the kernel's loader puts the code of a module. A .ko file has no addresses; the loader
 * places its executable sections one after another, each at its alignment, from the start of the
 * module's map. Those for initialisation lie elsewhere, and are freed.
 */
#ifndef PERFPROOF_IMAGE_MODULE_H
#define PERFPROOF_IMAGE_MODULE_H

#include "image/elf_file.h"

struct module_section {
	u64 start; /* from the start of the map */
	u64 size;
	size_t index; /* in the file's table of sections */
	struct bytes bytes; /* before relocation; none in a debug file */
};

/* Sorted both by start and by index. A zeroed one is empty. */
struct module_layout {
	ARRAY(struct module_section) sections;
};

/*
 * It stays empty unless @file is relocatable, and ends where only the loader knows what comes next.
 * False when memory has run out.
 */
bool module_lay_out(struct module_layout *layout, const struct elf_file *file);
void module_layout_free(struct module_layout *layout);

/* Each gives NULL if there is none. */
const struct module_section *module_section_at(const struct module_layout *layout, u64 offset);
const struct module_section *module_section_numbered(const struct module_layout *layout,
						     size_t index);

#endif
