/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Makes recordings for a test: from a case's own statements, or from another recording. */
#ifndef PERFPROOF_HARNESS_SCENARIO_GENERATE_H
#define PERFPROOF_HARNESS_SCENARIO_GENERATE_H

#include "util/statements.h"

/* "le64", "be64", "le32" or "be32": the byte order and word size of the writer. */
bool is_form(const char *name);

/* Writes what the "write", "event", "feature" and "record" statements describe. */
int generate_recording(const struct statements *statements, const char *form, const char *path,
		       struct pp_error *error);

/* Writes @from again, changed as the statement's options say. */
int generate_rewritten(const struct statement *options, const char *from, const char *path,
		       struct pp_error *error);

#endif
