/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The formats that have one line for each sample. */
#ifndef PERFPROOF_EXPORT_LINES_H
#define PERFPROOF_EXPORT_LINES_H

#include "export/export.h"

/* Appends a sample's line. It runs on any thread, and has that thread's resolver. */
typedef void line_fn(struct text *out, const struct item *item, struct resolver *resolver);

/* Writes the lines of the samples that pass, in time order. It fails as those of export.h do. */
int export_lines(FILE *file, struct session *session, const struct filter *filter, line_fn *print,
		 struct pp_error *error);

#endif
