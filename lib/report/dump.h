/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* "perf report --stats" and "perf report -D". */
#ifndef PERFPROOF_REPORT_DUMP_H
#define PERFPROOF_REPORT_DUMP_H

#include "session/session.h"

/* Counts the records by type and the samples by event. With @records, prints each one first. */
int print_dump(FILE *file, struct session *session, bool records, struct pp_error *error);

#endif
