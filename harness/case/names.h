/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * Choosing tests by name. A name that was released keeps choosing its test, or the tests that
 * replace it, so tests/former-names has a line "OLD-CASE NEW-CASE..." for each that has changed.
 */
#ifndef PERFPROOF_HARNESS_CASE_NAMES_H
#define PERFPROOF_HARNESS_CASE_NAMES_H

#include "util/statements.h"

struct renaming {
	const char *former;
	struct words cases;
};

struct renamings {
	ARRAY(struct renaming) all;
};

/* There need be no such file. Free it also when this fails. */
int renamings_read(struct renamings *renamings, const char *path, struct arena *arena,
		   struct pp_error *error);
void renamings_free(struct renamings *renamings);

/* Adds the former names of the test "@name/@variant". */
void renamings_of(const struct renamings *renamings, const char *name, const char *variant,
		  struct words *former_names, struct arena *arena);

/*
 * A pattern is a shell pattern for the whole name, or for some of its parts between slashes. No
 * patterns choose every name.
 */
bool name_selected(const struct words *patterns, const char *name);

#endif
