/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * A recording's samples, for other tools. docs/reading.md has the formats.
 *
 * Each function reads the session to its end, so only one can be called on it. They write only to
 * @file, and the same bytes for any number of jobs.
 */
#ifndef PERFPROOF_EXPORT_EXPORT_H
#define PERFPROOF_EXPORT_EXPORT_H

#include "session/filter.h"

/* Each fails with PP_ERROR_DAMAGED after it has written all that could be read. */
int export_folded(FILE *file, struct session *session, const struct filter *filter,
		  struct pp_error *error);
int export_flame_graph(FILE *file, struct session *session, const struct filter *filter,
		       struct pp_error *error);
int export_json(FILE *file, struct session *session, const struct filter *filter,
		struct pp_error *error);
/* Of an SPE trace, whose session must keep whole_records, every field of each record. */
int export_csv(FILE *file, struct session *session, const struct filter *filter,
	       struct pp_error *error);
/* The same of a file with nothing but SPE packets. */
int export_raw_spe(FILE *file, const char *path, struct pp_error *error);

#endif
