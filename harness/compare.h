/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Whether two outputs say the same, however they are laid out. */
#ifndef PERFPROOF_HARNESS_COMPARE_H
#define PERFPROOF_HARNESS_COMPARE_H

#include "harness/case.h"
#include "harness/outcome.h"

struct comparison {
	struct outcome *outcome; /* gets an item for each sample, row or value that is expected */
	enum output_kind kind;
	struct words unnamed; /* the images whose symbols the fixture cannot give */
	bool from_origin; /* whose callers in user space are not always right, and are left out */
};

void compare_outputs(const struct comparison *comparison, const char *expected, const char *got);

#endif
