/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The order in which a table's rows are printed. */
#ifndef PERFPROOF_REPORT_ROW_ORDER_H
#define PERFPROOF_REPORT_ROW_ORDER_H

#include "report/rows.h"

/*
 * Sorts table->rows by the layout's sorted columns, and links each row's children in that order.
 * The labels must be ranked. A field sorts by the group's member @first_member, and then by the
 * others. False when memory has run out.
 */
bool table_sort(struct table *table, const struct layout *layout, size_t first_member);

#endif
