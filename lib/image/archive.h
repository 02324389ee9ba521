/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The tarball that "perf archive" makes, read as a build-id cache. A zeroed one is empty. */
#ifndef PERFPROOF_IMAGE_ARCHIVE_H
#define PERFPROOF_IMAGE_ARCHIVE_H

#include "base/array.h"
#include "base/build_id.h"
#include "base/error.h"

struct archived {
	struct build_id id;
	const char *name;
	u64 offset, size;
};

struct archived_cache {
	ARRAY(struct archived) files;
	struct bytes content;
	bool out_of_memory;
};

int archived_cache_open(struct archived_cache *cache, const char *path, struct pp_error *error);
void archived_cache_close(struct archived_cache *cache);
/* @name is "/elf", "/vdso", "/debug", "/kallsyms", or empty as before perf 4.8. None if absent. */
struct bytes archived_file(const struct archived_cache *cache, const struct build_id *id,
			   const char *name);

#endif
