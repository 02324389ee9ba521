/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * An attr's fields that are not zero, in perf's words. Names come from the recording, never the
 * host.
 */
#ifndef PERFPROOF_REPORT_ATTR_TEXT_H
#define PERFPROOF_REPORT_ATTR_TEXT_H

#include "data/header.h"
#include "report/tracepoint.h"

struct attr_style {
	const char *equals; /* between a field and its value */
	bool types_as_constants; /* "PERF_TYPE_SOFTWARE", as after perf 6.12, and not "software" */
	const struct features *features;
	struct tracepoints *tracepoints;
};

/* "type = 1 (software), size = 136, ..." */
void print_attr(struct text *out, const struct attr *attr, const struct attr_style *style);

#endif
