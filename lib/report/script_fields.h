/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The -F option of "script", which chooses among its fields. */
#ifndef PERFPROOF_REPORT_SCRIPT_FIELDS_H
#define PERFPROOF_REPORT_SCRIPT_FIELDS_H

#include "report/sample_text.h"

/* What the user asked for, for each type of event; the last is for all other PMUs. */
struct field_choices {
	struct field_choice {
		bool replaces; /* the defaults */
		u64 added, removed;
	} of[NR_EVENT_TYPES + 1];
};

/* One -F: "[TYPE:]FIELD,..." or "[TYPE:]+FIELD,-FIELD,...". */
int fields_choose(struct field_choices *choices, const char *list, struct pp_error *error);
/* Those that were asked for by name, for any type of event. */
u64 fields_chosen(const struct field_choices *choices);

/* Fails if a field was asked for that no event has. */
int fields_check(const struct field_choices *choices, const struct header *header,
		 struct pp_error *error);
/* Those to print for an event: the chosen ones that it has. */
u64 fields_of_event(const struct field_choices *choices, const struct event *event, bool stacks);

#endif
