/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The sort keys' values in perf's words, without padding. Only column.c uses these. */
#ifndef PERFPROOF_REPORT_COLUMN_TEXT_H
#define PERFPROOF_REPORT_COLUMN_TEXT_H

#include "report/column_input.h"

typedef void cell_printer(struct text *out, const struct cell *cell);

cell_printer show_thread, show_three_digits, show_time, show_namespace;
cell_printer show_function, show_function_and_offset, show_branch_address, show_data_symbol;
cell_printer show_address, show_physical_address, show_size, show_page_size;
cell_printer show_prediction, show_in_transaction, show_aborted, show_cycles;
cell_printer show_total_weight, show_transaction;
cell_printer show_level, show_snoop, show_tlb, show_lock, show_block;

#endif
