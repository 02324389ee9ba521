/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What a reading subcommand says on standard error, beside its results. */
#ifndef PERFPROOF_CMD_REMARKS_H
#define PERFPROOF_CMD_REMARKS_H

#include "session/session.h"

/* For session.progress. Short work shows none. */
void show_progress(int percent);
/* After the last record: what was passed over, refused or lost. */
void print_warnings(struct session *session);

#endif
