/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * The files behind one image: the binary that was mapped, and its separate debug file. Each is
 * looked for once, when it is first needed, and one that is refused or damaged is told of.
 *
 * Not thread-safe, since it calls libelf.
 */
#ifndef PERFPROOF_IMAGE_FILES_H
#define PERFPROOF_IMAGE_FILES_H

#include "image/dwarf_view.h"
#include "image/key.h"
#include "image/warnings.h"

/* The first three members are the owner's to set; the rest begin as zeros. */
struct image_files {
	const struct image_key *key;
	const struct search *search;
	struct warnings *warnings;

	bool binary_searched, debug_searched;
	enum search_result found; /* of the binary */
	struct elf_file binary, debug;
};

/* Each gives NULL if there is none. */
struct elf_file *files_binary(struct image_files *files);
struct elf_file *files_debug(struct image_files *files);
/* The binary if it has this section, or else the debug file if that has. */
struct elf_file *files_with_section(struct image_files *files, const char *name);

/* Fills in the contents of @sections from @file. One that cannot be read stays empty. */
void files_read_sections(struct image_files *files, struct elf_file *file,
			 struct dwarf_section *sections, size_t count);

void files_close(struct image_files *files);

#endif
