/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * Puts a file in a folder that others share, for one test. perf reads a JIT map from /tmp whatever
 * its options say, so a test has to put one there.
 *
 * No file is ever replaced, and only one that was put there is removed. Tests that want the same
 * name take turns, also in different runs of perfproof.
 */
#ifndef PERFPROOF_HARNESS_RUN_SHARED_FILE_H
#define PERFPROOF_HARNESS_RUN_SHARED_FILE_H

#include "util/paths.h"

struct shared_file {
	const char *path;
	int fd; /* holds the lock that tells others to wait */
	bool is_ours;
};

/*
 * Makes @path have @content; a file that is there and has it already will do. Waits up to @seconds
 * for another test to release it. Returns NULL, or why it cannot be done; then there is nothing to
 * release.
 */
const char *shared_file_acquire(struct shared_file *file, const char *path, struct bytes content,
				unsigned int seconds, struct arena *arena);
void shared_file_release(struct shared_file *file);

#endif
