/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * Finds the files that were mapped, and the lists of their symbols, and makes sure that they are
 * the right ones: a name from the wrong file is worse than none. docs/symbols.md has the rules.
 *
 * A search that fails leaves its @file or @lines closed. Any thread may search.
 */
#ifndef PERFPROOF_IMAGE_SEARCH_H
#define PERFPROOF_IMAGE_SEARCH_H

#include "base/lines.h"
#include "image/places.h"

struct wanted_file {
	const char *path; /* as the recording has it */
	struct build_id id;
	u64 inode;
	s32 pid; /* of a process that mapped it, or 0 */
};

enum search_result {
	FILE_FOUND,
	FILE_MISSING,
	FILE_DIFFERS, /* there is one at the path, with another build id or architecture */
	FILE_UNPROVEN, /* the host has one at the path, and nothing says that it is the same */
	FILE_NEWER, /* likewise, and it has been changed since the recording was made */
	FILE_REPLACED, /* likewise, and the mapped one had been deleted */
	FILE_DAMAGED, /* there is one at the path, and the elf_file says why it cannot be read */
};

/* Whether the kernel has marked this path of a map as that of a file which no longer has a name. */
bool is_deleted_path(const char *recorded);
/* The path without that mark. */
const char *former_path(struct path *path, const char *recorded);

enum search_result search_binary(const struct search *search, const struct wanted_file *wanted,
				 struct elf_file *file);
bool search_vdso(const struct search *search, const struct build_id *id, struct elf_file *file);
enum search_result search_vmlinux(const struct search *search, const struct build_id *id,
				  struct elf_file *file);
/* A kernel had the symbol @anchor at @address, which tells its boot. @anchor may be NULL. */
bool search_kallsyms(const struct search *search, const struct build_id *id, const char *anchor,
		     u64 address, struct lines *lines);
/* The path of the kcore in the folder of the file @kallsyms, or NULL if there is none to use. */
const char *kcore_beside(struct path *path, const char *kallsyms);
/* @wanted has the path "/tmp/perf-PID.map", and that pid. */
bool search_perf_map(const struct search *search, const struct wanted_file *wanted,
		     struct lines *lines);

#endif
