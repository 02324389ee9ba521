/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* An attr, as the "# event" line of perf's header has it. */
#ifndef PERFPROOF_REPORT_ATTR_TEXT_H
#define PERFPROOF_REPORT_ATTR_TEXT_H

#include "data/header.h"
#include "report/tracepoint.h"

/* ", type = 1 (software), size = 136, ...". Names come from the recording, never from the host. */
void print_attr(struct text *out, const struct attr *attr, const struct features *features,
		struct tracepoints *tracepoints);

#endif
