/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* "perf script": each sample as text. */
#ifndef PERFPROOF_REPORT_SCRIPT_H
#define PERFPROOF_REPORT_SCRIPT_H

#include "report/script_fields.h"
#include "session/filter.h"

struct script_options {
	struct field_choices fields;
	bool hide_stacks, nanoseconds;
	bool shown[NR_RECORD_TYPES]; /* the other records to print */
};

int print_script(FILE *file, struct session *session, const struct script_options *options,
		 const struct filter *filter, struct pp_error *error);

#endif
