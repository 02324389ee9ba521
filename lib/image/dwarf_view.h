/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * libdw's handle on debug sections that we have chosen and unpacked.
 *
 * Given a whole file, libdw unpacks every debug section in it, needed or not, and passes over those
 * that it cannot unpack without a word. So it is given an ELF file of our own making, whose
 * sections point at the contents. Nothing is copied, and two views share no state.
 */
#ifndef PERFPROOF_IMAGE_DWARF_VIEW_H
#define PERFPROOF_IMAGE_DWARF_VIEW_H

#include <elfutils/libdw.h>

#include "base/text.h"
#include "image/elf_file.h"

struct dwarf_section {
	const char *name;
	struct bytes content; /* must outlast the view; a section without any is left out */
};

/* A zeroed one is closed. */
struct dwarf_view {
	Dwarf *dwarf; /* NULL if it is closed */
	Elf *elf;
	struct text headers;
};

/*
 * The view has the class, byte order and machine of @like. False, and closed, if memory has run
 * out or the sections are no use to libdw.
 */
bool dwarf_view_open(struct dwarf_view *view, const struct elf_file *like,
		     const struct dwarf_section *sections, size_t count);
void dwarf_view_close(struct dwarf_view *view);

#endif
