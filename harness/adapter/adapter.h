/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * An adapter reads one kind of output into facts. Only adapters know perf's wording and padding,
 * and how those vary between its versions. A fact has the name that the scenario gives the value.
 *
 * Reading cannot fail: a line that makes no sense becomes an item of KIND_UNREADABLE. A header and
 * a dump have no fixed list of lines, so there a line of the usual shape that is new is passed
 * over.
 *
 * To add a kind of output, write its adapter and add it to the table in adapter.c.
 */
#ifndef PERFPROOF_HARNESS_ADAPTER_ADAPTER_H
#define PERFPROOF_HARNESS_ADAPTER_ADAPTER_H

#include "harness/facts/facts.h"

struct adapter {
	const char *name; /* as a case names it */
	const char *noun; /* for its items */
	/* Whether it reads what the subject prints for these arguments. */
	bool (*accepts)(const struct words *arguments);
	/* @output is cut up, and must last as long as @facts. */
	void (*read)(struct facts *facts, const struct words *arguments, char *output);
	/*
	 * Whether that output shows the fact @name of an item; or with a NULL name, such items at
	 * all. A stack is asked for as FACT_STACK. NULL if no scenario is compared with it.
	 */
	bool (*shows)(const struct words *arguments, const char *kind, const char *name);
	/* An item that a case states with "fact" need not have all that is printed of it. */
	bool shows_more;
};

extern const struct adapter script_adapter, accesses_adapter, table_adapter, header_adapter,
	dump_adapter, counts_adapter;
extern const struct adapter event_list_adapter, build_id_list_adapter, json_adapter, stat_adapter,
	sched_adapter, sched_map_adapter, changes_adapter, annotate_adapter;

/* Both give NULL if there is none. */
const struct adapter *adapter_named(const char *name);
const struct adapter *adapter_for(const struct words *arguments);

/* Reads a copy of @output. */
void adapter_read(const struct adapter *adapter, struct facts *facts, const struct words *arguments,
		  const char *output);

#endif
