/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Finds the files behind a recording, and makes sure that they are the right ones. */
#ifndef PERFPROOF_IMAGE_SEARCH_H
#define PERFPROOF_IMAGE_SEARCH_H

#include "base/lines.h"
#include "image/archive.h"
#include "image/elf_file.h"

struct search {
	const char *symfs; /* NULL for the host's own files */
	const char *cache; /* perf's build-id cache, or NULL */
	struct archived_cache archive; /* in its place */
	const char *vmlinux; /* the user's choice, or NULL */
	const struct arch *arch; /* of the recording; NULL if it is not known */
	const char *os_release; /* likewise */
	bool same_kernel; /* the recording names the host's architecture and kernel release */
	time_t recorded; /* when the recording was last written to; 0 for a pipe */
	bool foreign; /* it names another architecture */
};

struct wanted_file {
	const char *path;
	struct build_id id;
	u64 inode;
};

enum search_result {
	FILE_FOUND,
	FILE_MISSING,
	FILE_DIFFERS, /* there is one at the path, with another build id or architecture */
	FILE_UNPROVEN, /* the host has one at the path, and nothing says that it is the same */
	FILE_NEWER, /* likewise, and it has been changed since the recording was made */
};

/* Notes which machine the recording came from. Either string may be NULL. */
void search_set_origin(struct search *search, const char *uname, const char *os_release);

enum search_result search_binary(const struct search *search, const struct wanted_file *wanted,
				 struct elf_file *file);
bool search_vdso(const struct search *search, const struct build_id *id, struct elf_file *file);
enum search_result search_vmlinux(const struct search *search, const struct build_id *id,
				  struct elf_file *file);
bool search_kallsyms(const struct search *search, const struct build_id *id, struct lines *lines);
bool search_perf_map(const struct search *search, const char *path, struct lines *lines);

/* The separate debug file of the @binary that was mapped from @path. */
bool search_debug_file(const struct search *search, const char *path, const struct elf_file *binary,
		       struct elf_file *file);
/* The file that dwz made of what several debug files had in common. */
bool search_dwz_file(const struct search *search, const struct elf_file *debug, const char *name,
		     const struct build_id *id, struct elf_file *file);

#endif
