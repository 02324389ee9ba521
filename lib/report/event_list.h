/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* "perf evlist": a line for each event of a recording. */
#ifndef PERFPROOF_REPORT_EVENT_LIST_H
#define PERFPROOF_REPORT_EVENT_LIST_H

#include "data/header.h"

struct event_list_options {
	bool groups; /* a line for each group, with nothing but names */
	bool attrs; /* every field */
	bool rates; /* the period or the frequency */
	bool trace_fields;
};

/* Fails with PP_ERROR_DAMAGED, after it has printed, if formats that it needs are damaged. */
int print_event_list(FILE *file, const struct header *header,
		     const struct event_list_options *options, struct pp_error *error);

#endif
