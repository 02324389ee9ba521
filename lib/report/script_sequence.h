/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * The options of "script" that depend on the items before the one in hand: relative times, events
 * that switch printing on and off, the depth of calls, and which guest an id is of. With any of
 * them, one thread prints, and shows it every item in order.
 */
#ifndef PERFPROOF_REPORT_SCRIPT_SEQUENCE_H
#define PERFPROOF_REPORT_SCRIPT_SEQUENCE_H

#include "report/sample_printer.h"

struct sequence_options {
	bool since_first, since_previous; /* times are shown so */
	const char *switch_on, *switch_off; /* names of events; or NULL */
	bool shows_switches; /* the samples of those events themselves */
	const char *graph_functions; /* for a name_list: only their calls and what those call */
	bool hides_returns; /* they are decoded only to know the depth */
};

/* A zeroed one can be freed. */
struct script_sequence {
	const struct sequence_options *options;
	const struct event *on, *off;
	bool is_off;
	struct name_list graph_functions;
	u64 first_time, previous_time;
	int call_width;
	struct hash threads; /* by tid */
	struct hash guests; /* by the id of a counter */
	struct arena arena;
	bool out_of_memory;
};

/* Whether any of these options is in use. */
bool sequence_is_asked_for(const struct sequence_options *options);

/* Fails if the options contradict each other, or name an event or a file that is not there. */
int sequence_start(struct script_sequence *sequence, const struct sequence_options *options,
		   const struct header *header, struct pp_error *error);
void sequence_free(struct script_sequence *sequence);

/* Notes which ids an ID_INDEX record says are of guests. */
void sequence_add_ids(struct script_sequence *sequence, const struct record *index);

/*
 * For every sample, whether or not a filter passes it: follows its call or return, and sets
 * context->call_depth. False if --graph-function leaves it out.
 */
bool sequence_follow(struct script_sequence *sequence, const struct item *sample,
		     struct resolver *resolver, struct item_context *context);
/* For each item that the filters pass. Whether it is printed; if so, it completes @context. */
bool sequence_admit(struct script_sequence *sequence, const struct item *item,
		    struct item_context *context);

#endif
