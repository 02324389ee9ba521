/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * The index of a DWARF package (.dwp), in which each section of many .dwo files is joined to one.
 * It reads the versions 2 (GNU's, for DWARF 4) and 5.
 */
#ifndef PERFPROOF_IMAGE_DWP_H
#define PERFPROOF_IMAGE_DWP_H

#include "base/cursor.h"

/* The sections of a split unit that are needed here. */
enum dwo_section {
	DWO_INFO,
	DWO_ABBREV,
	DWO_STR_OFFSETS,
	DWO_RNGLISTS,
	DWO_STR, /* the units of a package share it */
	NR_DWO_SECTIONS
};

/*
 * Cuts each of @sections down to the part of the unit @id. @index is .debug_cu_index. False if the
 * package has no such unit, or its index is damaged.
 */
bool dwp_select_unit(struct cursor index, u64 id, struct bytes sections[NR_DWO_SECTIONS]);

#endif
