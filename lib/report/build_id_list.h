/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* "perf buildid-list": the files that a recording needs, each with its build id, by path. */
#ifndef PERFPROOF_REPORT_BUILD_ID_LIST_H
#define PERFPROOF_REPORT_BUILD_ID_LIST_H

#include "session/session.h"

/*
 * Lists those of the header. With @hits, or if the header has no list, it reads the records and
 * lists the files that a sample or its stack is in, even those without a build id. A trace is not
 * decoded for this, so a file with a trace always lists its header's. Fails with PP_ERROR_DAMAGED,
 * after it has printed, if what it read is damaged.
 */
int print_build_ids(FILE *file, struct session *session, bool hits, struct pp_error *error);

#endif
