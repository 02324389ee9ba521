/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * The places where a recording's files may be, and how to name a path in one of them.
 *
 * A path that comes from a recording or from a binary is only ever appended to one of these roots,
 * and must pass stays_inside() first.
 */
#ifndef PERFPROOF_IMAGE_PLACES_H
#define PERFPROOF_IMAGE_PLACES_H

#include <limits.h>

#include "image/archive.h"
#include "image/elf_file.h"

#define DEBUG_ROOT "/usr/lib/debug"

/* It is filled in before the first image is added, and does not change afterwards. */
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

/* Notes which machine the recording came from. Either string may be NULL. */
void search_set_origin(struct search *search, const char *uname, const char *os_release);

/* What goes before the recorded machine's absolute paths. */
static inline const char *search_root(const struct search *search)
{
	return search->symfs ? search->symfs : "";
}

/* Whether @path is absolute, and no ".." in it climbs above its root. */
bool stays_inside(const char *path);

struct path {
	char text[PATH_MAX];
};

/* Each gives the text of @path, which is empty if there is no such path or it is too long. */
const char *path_printf(struct path *path, const char *format, ...) PRINTF_LIKE(2, 3);
enum { BUILD_ID_DIGITS_SIZE = 2 * BUILD_ID_MAX + 1 };

const char *build_id_digits(const struct build_id *id, char digits[BUILD_ID_DIGITS_SIZE]);
/* "ROOT DIRECTORY/.build-id/xx/rest SUFFIX". @root may be NULL. */
const char *path_by_build_id(struct path *path, const char *root, const char *directory,
			     const struct build_id *id, const char *suffix);

/* Each opens @file only if it has the build id @id. */
bool open_matching(struct elf_file *file, const char *path, const struct build_id *id);
/* In the build-id caches. @name is as for archived_file(). */
bool open_cached(const struct search *search, const struct build_id *id, const char *name,
		 struct elf_file *file);

#endif
