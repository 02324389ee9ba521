/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * Which samples the user wants. A zeroed filter passes them all. Once it is prepared it is only
 * read, so any thread may ask it.
 */
#ifndef PERFPROOF_SESSION_FILTER_H
#define PERFPROOF_SESSION_FILTER_H

#include "session/name_list.h"
#include "session/ranges.h"
#include "session/session.h"

struct filter {
	struct ranges times, cpus, pids, tids;
	const char *comms, *dsos, *symbols; /* as given for a name_list; or NULL */
	u64 address_range; /* how many bytes an address among the symbols stands for; 0 is 1 */
	const char *event; /* its name, with or without the modifiers; or NULL */

	/* Made by filter_prepare(). */
	struct name_list comm_names, dso_names, symbol_names;
	struct ranges addresses;
};

/* Reads the lists of names. Fails if one names a file that cannot be read. */
int filter_prepare(struct filter *filter, struct pp_error *error);

bool event_is_named(const struct event *event, const char *name);
/* Whether it is from the chosen times and CPUs. */
bool filter_passes_place(const struct filter *filter, const struct item *item);
bool filter_passes(const struct filter *filter, const struct item *item);

/*
 * These two need the sample's address to be resolved, so filter_passes() leaves them out. A file is
 * chosen by its short or its whole name; a function by its name, by the address where it starts in
 * memory, or by that of the sample.
 */
bool filter_passes_dso(const struct filter *filter, const struct frame *frame);
bool filter_passes_symbol(const struct filter *filter, const struct frame *frame);
/* Both, for the sample's own address. Other records pass. */
bool filter_passes_code(const struct filter *filter, const struct item *item,
			struct resolver *resolver);

void filter_free(struct filter *filter);

#endif
