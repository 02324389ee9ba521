/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* "perf script": each sample as text, and the counts of "perf stat record". */
#ifndef PERFPROOF_REPORT_SCRIPT_H
#define PERFPROOF_REPORT_SCRIPT_H

#include "report/script_fields.h"
#include "report/script_sequence.h"
#include "session/filter.h"

struct script_options {
	struct field_choices fields;
	struct sequence_options sequence;
	bool hide_stacks, nanoseconds, narrow;
	bool keeps_chains_apart; /* a deferred chain is printed where it comes */
	const char *last_functions; /* for a name_list: a stack is printed up to one of these */
	int dso_width; /* as in struct script_layout */
	u64 max_blocks;
	bool shown[NR_RECORD_TYPES]; /* the other records to print */
};

/*
 * Fails before it prints if the options ask for what the recording lacks; and with
 * PP_ERROR_DAMAGED, after it has printed, if the recording is damaged.
 */
int print_script(FILE *file, struct session *session, const struct script_options *options,
		 const struct filter *filter, struct pp_error *error);

#endif
