/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * Split DWARF: the binary keeps the lines and a skeleton of each unit, and the rest, with the
 * inlined calls, is in a .dwo file or a package of them. A unit is proven by its id. Not
 * thread-safe.
 */
#ifndef PERFPROOF_IMAGE_SPLIT_H
#define PERFPROOF_IMAGE_SPLIT_H

#include "image/debug_search.h"
#include "image/dwp.h"
#include "image/files.h"
#include "image/split_ranges.h"

/* A .dwo file or a package. */
struct split_file {
	struct elf_file elf;
	struct dwarf_section sections[NR_DWO_SECTIONS];
	struct bytes index; /* none in a .dwo file */
};

/* A zeroed one is closed. */
struct split_unit {
	struct split_file dwo; /* closed if the unit is in a package */
	struct dwarf_view view;
	Dwarf_Die die;
	struct split_tables tables;
};

/* What the split units of one image share. The owner sets all but the packages, which are zeros. */
struct split_finder {
	struct image_files *files;
	const struct elf_file *skeletons; /* the file that has them */
	struct bytes addresses, ranges; /* its .debug_addr and .debug_ranges */

	bool packages_opened;
	struct split_file packages[NR_DWP_PLACES];
};

/* False, and counted among the warnings, if the unit of @skeleton is not to be had. */
bool split_unit_open(struct split_finder *finder, Dwarf_Die *skeleton, struct split_unit *unit);
void split_unit_close(struct split_unit *unit);
/* After its units. */
void split_finder_close(struct split_finder *finder);

#endif
