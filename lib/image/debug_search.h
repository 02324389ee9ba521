/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * Finds the files that hold a binary's debug information. A search that fails leaves @file closed.
 * @mapped is the path of the binary on the recorded machine.
 */
#ifndef PERFPROOF_IMAGE_DEBUG_SEARCH_H
#define PERFPROOF_IMAGE_DEBUG_SEARCH_H

#include "image/places.h"

/* The separate debug file, proven by its build id or else by the checksum in .gnu_debuglink. */
bool search_debug_file(const struct search *search, const char *mapped,
		       const struct elf_file *binary, struct elf_file *file);

/* The file that dwz made of what several debug files had in common, as @debug names it. */
bool search_dwz_file(const struct search *search, const struct elf_file *debug, const char *name,
		     const struct build_id *id, struct elf_file *file);

enum { NR_DWO_PLACES = 3, NR_DWP_PLACES = 3 };

/*
 * Only the units in a file of split DWARF prove it, so the caller tries each place in turn.
 * @directory, which may be NULL, and @name are what the skeleton unit says.
 */
bool open_dwo_at(const struct search *search, unsigned int place, const char *mapped,
		 const char *directory, const char *name, struct elf_file *file);
/* @debug is the file that has the skeleton units. */
bool open_dwp_at(const struct search *search, unsigned int place, const char *mapped,
		 const struct elf_file *debug, struct elf_file *file);

#endif
