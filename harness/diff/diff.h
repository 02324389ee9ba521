/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* "perfproof diff": where two subjects disagree on a recording whose truth nobody knows. */
#ifndef PERFPROOF_HARNESS_DIFF_DIFF_H
#define PERFPROOF_HARNESS_DIFF_DIFF_H

#include <stdio.h>

#include "base/error.h"

struct diff_options {
	const char *subjects[2]; /* the second is NULL for this perfproof */
	const char *input, *symfs, *cache, *kallsyms, *vmlinux, *itrace;
	u64 seconds;
};

/* 1 if they disagree, 0 if not, -1 if they could not be compared. */
int diff_run(const struct diff_options *options, FILE *file, struct pp_error *error);

#endif
