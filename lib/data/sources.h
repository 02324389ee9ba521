/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The files that hold a recording's records: one, or those of a directory. */
#ifndef PERFPROOF_DATA_SOURCES_H
#define PERFPROOF_DATA_SOURCES_H

#include <time.h>

#include "base/arena.h"
#include "base/array.h"
#include "data/stream.h"

struct source {
	struct stream stream;
	u64 newest; /* the time of its last record */
};

/* A zeroed one is empty. It must not move once a file is open. */
struct sources {
	ARRAY(struct source) all;
	bool is_directory;
	time_t modified; /* of the first */
	struct chunk_usage usage;
	struct damage damage;
	struct arena arena;
};

/* The file with the header. @path is that, its directory, or "-" for standard input. */
int sources_open_first(struct sources *sources, const char *path, struct pp_error *error);
/* The same for a file that is open. Takes over @fd; @path must last. */
int sources_add(struct sources *sources, int fd, const char *path, struct pp_error *error);
/* "perf record --threads" writes the records of each buffer to a file of its own, data.N. */
int sources_open_others(struct sources *sources, struct pp_error *error);
void sources_close(struct sources *sources);

/* The index of the one that is furthest behind; their count when all have ended. */
size_t sources_choose(const struct sources *sources);

#endif
