/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The header, as "perf report --header-only" prints it. */
#ifndef PERFPROOF_REPORT_HEADER_TEXT_H
#define PERFPROOF_REPORT_HEADER_TEXT_H

#include "data/reader.h"

/* @full adds the topologies, as -I does. */
int print_header(FILE *file, const struct reader *reader, bool full, struct pp_error *error);

#endif
