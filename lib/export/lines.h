/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The formats that have one line for each sample. */
#ifndef PERFPROOF_EXPORT_LINES_H
#define PERFPROOF_EXPORT_LINES_H

#include "export/export.h"

typedef void line_fn(struct text *out, const struct item *item, struct resolver *resolver);

int export_lines(FILE *file, struct session *session, const struct filter *filter, line_fn *print,
		 struct pp_error *error);

#endif
