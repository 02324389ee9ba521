/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * "perf report --stdio": a table for each event or group. The parts, from the options to the text:
 *
 *	column, layout		which keys and fields there are, and which this report has
 *	resolved, selection	what is known of a sample, and whether it counts
 *	histogram, rows		adding the samples up
 *	stack_set, callers	their stacks, and the rows' children
 *	row_order, row_text	a table's lines
 *	row_tree, call_graph	a row's call graph
 */
#ifndef PERFPROOF_REPORT_TABLE_H
#define PERFPROOF_REPORT_TABLE_H

#include "report/table_options.h"
#include "session/filter.h"

#define HEADER_HINT \
	"# To display the perf.data header info, please use --header/--header-only options.\n#\n"

/* Checks the options, and sets what they need of a session that is still to be opened. */
int tables_prepare(const struct table_options *options, struct session_options *session,
		   struct pp_error *error);

/*
 * Fails before it prints if the options ask for what was not recorded. A damaged recording gives
 * the tables of what could be read, and then PP_ERROR_DAMAGED.
 */
int print_tables(FILE *file, struct session *session, const struct table_options *options,
		 const struct filter *filter, struct pp_error *error);

#endif
