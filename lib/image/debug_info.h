/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * Opens the DWARF of an image, wherever it is: in the binary or its debug file, compressed, shared
 * with other files by dwz, or still to be relocated, as a kernel module's is. What is there but
 * cannot be used is told. Not thread-safe.
 */
#ifndef PERFPROOF_IMAGE_DEBUG_INFO_H
#define PERFPROOF_IMAGE_DEBUG_INFO_H

#include <elfutils/libdwfl.h>

#include "image/module.h"
#include "image/split.h"

/* A zeroed one is closed. */
struct debug_info {
	Dwarf *dwarf; /* NULL if there is none */
	struct split_finder splits;

	struct dwarf_view view;
	struct elf_file dwz;
	struct dwarf_view dwz_view;

	/* Of a module, libdwfl gives each section an address of its own choosing. */
	Dwfl *relocator;
	Elf *relocated;
	struct module_layout layout;
};

/* Without @lines, the tables of lines may be left out. */
void debug_info_open(struct debug_info *info, struct image_files *files, bool lines);
void debug_info_close(struct debug_info *info);

/* The DWARF's address for the code at @offset in a module's map. False if there is none. */
bool debug_info_module_address(const struct debug_info *info, u64 offset, u64 *address);

#endif
