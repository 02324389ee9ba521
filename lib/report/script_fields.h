/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The columns of "script", and the -F option that chooses them. */
#ifndef PERFPROOF_REPORT_SCRIPT_FIELDS_H
#define PERFPROOF_REPORT_SCRIPT_FIELDS_H

#include "data/header.h"

enum script_field {
	FIELD_COMM,
	FIELD_PID,
	FIELD_TID,
	FIELD_CPU,
	FIELD_MISC,
	FIELD_TOD,
	FIELD_TIME,
	FIELD_PERIOD,
	FIELD_EVENT,
	FIELD_FLAGS,
	FIELD_TRACE,
	FIELD_ADDR,
	FIELD_DATA_SRC,
	FIELD_WEIGHT,
	FIELD_INS_LAT,
	FIELD_RETIRE_LAT,
	FIELD_CGROUP,
	FIELD_IP,
	FIELD_SYM,
	FIELD_SYMOFF,
	FIELD_DSO,
	FIELD_DSOFF,
	FIELD_SRCLINE,
	FIELD_UNWIND,
	FIELD_IREGS,
	FIELD_UREGS,
	FIELD_BRSTACK,
	FIELD_BRSTACKSYM,
	FIELD_BRSTACKOFF,
	FIELD_INSNLEN,
	FIELD_INSN,
	FIELD_DISASM,
	FIELD_PHYS_ADDR,
	FIELD_DATA_PAGE_SIZE,
	FIELD_CODE_PAGE_SIZE,
	NR_SCRIPT_FIELDS,
};

#define FIELD(name) BIT(FIELD_##name)

/* What the user asked for, for each type of event; the last is for all other PMUs. */
struct field_choices {
	struct field_choice {
		bool replaces; /* the defaults */
		u64 added, removed;
	} of[NR_EVENT_TYPES + 1];
};

/* One -F: "[TYPE:]FIELD,..." or "[TYPE:]+FIELD,-FIELD,...". */
int fields_choose(struct field_choices *choices, const char *list, struct pp_error *error);
bool fields_chosen(const struct field_choices *choices, u64 fields);

/* Fails if a field was asked for that no event has. */
int fields_check(const struct field_choices *choices, const struct header *header,
		 struct pp_error *error);
/* Those to print for an event: the chosen ones that it has. */
u64 fields_of_event(const struct field_choices *choices, const struct event *event, bool stacks);

#endif
