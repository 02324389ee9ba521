/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * Lends a file to a folder that others share, for one test. perf reads a JIT map from /tmp whatever
 * its options say, so a test has to put one there.
 *
 * No file is ever replaced, and only the lent one is removed. Tests that want the same name take
 * turns, also in different runs of perfproof.
 */
#ifndef PERFPROOF_HARNESS_RUN_LOAN_H
#define PERFPROOF_HARNESS_RUN_LOAN_H

#include "util/paths.h"

struct loan {
	const char *path;
	int fd; /* holds the lock that tells others to wait */
	bool is_ours;
};

/*
 * Makes @path have @content; a file that is there and has it already will do. Waits up to @seconds
 * for another loan to end. Returns NULL, or why it cannot be done; then there is nothing to end.
 */
const char *loan_begin(struct loan *loan, const char *path, struct bytes content,
		       unsigned int seconds, struct arena *arena);
void loan_end(struct loan *loan);

#endif
