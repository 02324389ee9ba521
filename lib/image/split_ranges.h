/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * The addresses of an entry in a split unit (-gsplit-dwarf).
 *
 * A .dwo file is not linked, so it has only indexes into tables of the binary. libdw follows them
 * only in a .dwo that it has found itself, on the host, and it cannot be shown one. So they are
 * read here: those of DWARF 5, and of GNU's extension to DWARF 4.
 */
#ifndef PERFPROOF_IMAGE_SPLIT_RANGES_H
#define PERFPROOF_IMAGE_SPLIT_RANGES_H

#include <elfutils/libdw.h>

#include "base/cursor.h"
#include "image/spans.h"

struct split_tables {
	struct byte_format format; /* its word is an address */
	unsigned int version;
	u64 base; /* the skeleton unit's DW_AT_low_pc */
	struct bytes entries; /* .debug_info.dwo */
	struct bytes addresses; /* the binary's .debug_addr, from the unit's base on */
	struct bytes ranges; /* .debug_rnglists.dwo; in DWARF 4 the unit's part of .debug_ranges */
};

enum ranges_result { RANGES_READ, RANGES_DAMAGED, RANGES_OUT_OF_MEMORY };

/* Adds each range of @die, which may have none. */
enum ranges_result split_add_ranges(const struct split_tables *tables, Dwarf_Die *die,
				    struct spans *spans, void *owner);

#endif
