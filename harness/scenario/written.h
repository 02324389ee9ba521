/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What the "event", "feature" and "record" statements of a case say, read as names and values. */
#ifndef PERFPROOF_HARNESS_SCENARIO_WRITTEN_H
#define PERFPROOF_HARNESS_SCENARIO_WRITTEN_H

#include "data/fields.h"
#include "util/statements.h"

struct written {
	const struct statement *statement;
	const char *type; /* of a record or a feature, such as "MMAP2"; "event" for an event */
	struct fields fields;
};

/* False, with nothing to free, if it is another statement or is malformed. */
bool written_read(struct written *written, const struct statement *statement, struct arena *arena);
void written_free(struct written *written);

/* The first value of @name; false if there is none, or it is no number. */
bool written_number(const struct written *written, const char *name, u64 *number);

#endif
