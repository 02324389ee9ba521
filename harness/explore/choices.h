/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Takes sort keys, fields and options at random from a table, as far as they suit a scenario. */
#ifndef PERFPROOF_HARNESS_EXPLORE_CHOICES_H
#define PERFPROOF_HARNESS_EXPLORE_CHOICES_H

#include "harness/explore/query.h"

/* Each lets through a part of what table_begin() and the steps make. */
#define FILTER_BY_COMMS ("--comms " WANTED_COMM ",shell")
#define FILTER_BY_FILES "--dsos libnamed.so,one"
#define FILTER_BY_SYMBOLS "--symbols named_0,named_1,core_2"
#define FILTER_BY_PIDS "--pid 5000001,5000002"
#define FILTER_BY_TIDS "--tid 5000001,5000003"

/* A table of them ends with one that has no text. */
struct choice {
	const char *text;
	u64 questions; /* BIT() of each that it suits */
	u64 needs; /* one of these fields in each sample, unless it is 0 */
	const char *rival; /* of the choices that have the same, a command has one at most */
	bool takes_window; /* the sketch's span of time follows it */
	bool is_of_one_event; /* what its column has for a group is open */
	bool is_of_two_events; /* it names the second */
	bool is_of_chains; /* whether it holds for the processor's call stacks too is open */
	bool is_ambiguous; /* perf takes it for a field too, or adds a column to it */
};

struct chosen {
	const char *separator;
	struct text text;
	ARRAY(const struct choice *) all;
	bool has_ambiguous;
};

/* Adds one of the @choices that suit the query, unless @chosen has it or its rival already. */
void chosen_add(struct chosen *chosen, const struct query *query, const struct choice *choices,
		u64 seed);
/* An option step adds either one of the @names or one of the @options, until there are enough. */
void choose_for_steps(const struct query *query, struct chosen *named, const struct choice *names,
		      struct chosen *others, const struct choice *options);
void chosen_free(struct chosen *chosen);

#endif
