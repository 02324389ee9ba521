/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The lines of one table in perf's text: its headings and its rows, flat or as a hierarchy. */
#ifndef PERFPROOF_REPORT_ROW_TEXT_H
#define PERFPROOF_REPORT_ROW_TEXT_H

#include "report/rows.h"

/* Set the first four, and zero the rest. A failure to allocate is left in out->failed. */
struct row_printer {
	struct text *out;
	const struct layout *layout;
	const struct table_options *options;
	struct cell style; /* but for the value and the samples */

	const struct table *table;
	int widths[MOST_COLUMNS]; /* by a column's place in layout->all */
	bool is_left_out[MOST_COLUMNS]; /* likewise */
	struct text scratch;
};

/* Makes the columns wide enough for all of a table's rows. Call it before the others. */
void row_printer_start(struct row_printer *printer, const struct table *table);
void row_printer_free(struct row_printer *printer);

/* A member without samples has no part in a group's columns, unless the options ask for it. */
bool member_is_shown(const struct member *member, const struct table_options *options);

void print_headings(struct row_printer *printer);
void print_row(struct row_printer *printer, const struct row *row);
/* For a row of a hierarchy whose children are all below the limit. */
void print_no_children(struct row_printer *printer, const struct row *row);

#endif
