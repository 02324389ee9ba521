/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * The filters that only a report has. They see the samples in time order, on one thread at a time.
 *
 * As in perf, a sample can be left out in two ways: ignored, as if it had not been recorded, or
 * hidden, when it makes no row but is still part of the total that the percentages are of.
 */
#ifndef PERFPROOF_REPORT_SELECTION_H
#define PERFPROOF_REPORT_SELECTION_H

#include <regex.h>

#include "report/layout.h"
#include "session/filter.h"

enum { REMEMBERED_MATCHES = 1 << 12 };

struct pattern {
	bool is_set;
	regex_t regex;
	MEMO(bool, REMEMBERED_MATCHES) matches; /* by a function's name */
};

struct selection {
	const struct selection_options *options;
	struct pattern parent, ignore_callees;
	struct ranges sockets, parallelism;
	const char *part_of_name; /* --symbol-filter, if it is applied to samples and not to rows */
	bool is_off; /* by --switch-on and --switch-off */
};

/* Takes a zeroed one. Fails for a bad pattern or list, or an event that @header does not have. */
int selection_open(struct selection *selection, const struct selection_options *options,
		   const struct layout *layout, const struct header *header,
		   struct pp_error *error);
/* Also after a failure. */
void selection_close(struct selection *selection);

/* Whether the options look at stacks, and whether at more than a sample's thread and address. */
bool selection_needs_stacks(const struct selection *selection);
bool selection_needs_each_sample(const struct selection *selection);

bool selection_ignores(struct selection *selection, const struct column_input *input);
/* Sets the input's parent, and takes the callees that are to be ignored off its stack. */
void selection_follow_stack(struct selection *selection, struct column_input *input);
bool selection_hides(const struct selection *selection, const struct column_input *input);

#endif
