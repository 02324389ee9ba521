/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Which samples the user wants. A zeroed filter passes them all. */
#ifndef PERFPROOF_SESSION_FILTER_H
#define PERFPROOF_SESSION_FILTER_H

#include "session/session.h"

struct range {
	u64 first, last;
};

struct ranges {
	ARRAY(struct range) all;
};

struct filter {
	struct ranges times, cpus, pids, tids;
	const char *comms; /* between commas */
	const char *event; /* its name, with or without the modifiers; or NULL */
};

/* Numbers and ranges between commas, such as "0,2-3". @option is for the message. */
int ranges_parse(struct ranges *ranges, const char *option, const char *list,
		 struct pp_error *error);
/* As perf's --time: "START,END ..." in seconds, or slices such as "10%/2" and "0%-10%". */
int times_parse(struct ranges *times, const char *list, const struct features *features,
		struct pp_error *error);

bool event_is_named(const struct event *event, const char *name);
/* Whether it is from the chosen times and CPUs. */
bool filter_passes_place(const struct filter *filter, const struct item *item);
bool filter_passes(const struct filter *filter, const struct item *item);
void filter_free(struct filter *filter);

#endif
