/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The output of "report" and of "report --header-only", parsed into named values. */
#ifndef PERFPROOF_HARNESS_ROWS_H
#define PERFPROOF_HARNESS_ROWS_H

#include "base/hash.h"
#include "util/words.h"

struct named_value {
	const char *name, *value;
};

struct named_values {
	ARRAY(struct named_value) all;
	struct hash by_name;
};

/* Of the images that match @unnamed, only the rows' presence is kept. */
void report_parse(struct named_values *rows, const char *output, const struct words *unnamed,
		  struct arena *arena);
/* What depends on the version of perf, or on the host that reads the file, is left out. */
void header_parse(struct named_values *values, const char *output, struct arena *arena);

void named_values_free(struct named_values *values);

/* NULL if there is none. */
const struct named_value *value_named(const struct named_values *values, const char *name);

#endif
