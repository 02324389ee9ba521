/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What the columns read from a sample. Only column.c uses these; column.h has their contract. */
#ifndef PERFPROOF_REPORT_COLUMN_VALUES_H
#define PERFPROOF_REPORT_COLUMN_VALUES_H

#include "report/column_input.h"

typedef u64 number_reader(const struct column_input *input);
typedef struct value value_reader(const struct column_input *input, const struct frame *frame);
typedef unsigned int share_reader(u64 data_src);

/* The thread and the moment. */
number_reader read_tid, read_pid, read_cpu, read_socket, read_time, read_parallelism;
value_reader read_comm, read_comm_without_digits, read_cgroup, read_cgroup_namespace;
value_reader read_parent, read_payload, read_vector_use;

/* A frame. */
value_reader read_image, read_map_size, read_address, read_line, read_source_file;
/* These have the function's label. The number is the offset in the image if it has no name... */
value_reader read_function;
/* ...or else in the function; or the address, and the label has the function's. */
value_reader read_function_and_offset, read_function_and_address;
value_reader read_function_size;
value_reader read_instruction, read_cache_line;

/* A branch. */
enum prediction { PREDICTION_UNKNOWN, PREDICTION_RIGHT, PREDICTION_WRONG };
number_reader read_prediction, read_in_transaction, read_aborted, read_cycles;

/* The branches that are in the sample's stack. */
number_reader history_length, history_predicted, history_aborted, history_cycles;

/* The sample's other fields. */
number_reader read_weight, read_second_weight, read_third_weight, read_transaction;
number_reader read_level, read_snoop, read_tlb, read_lock, read_block;
number_reader read_physical_address, read_data_page_size, read_code_page_size;

/* The period if the sample is from that mode, and else 0. */
number_reader period_in_kernel, period_in_user, period_in_guest_kernel, period_in_guest_user;

/* A memory access's class. Each has the order of the column's shares, and the last is "Other". */
share_reader share_by_operation, share_by_cache, share_by_memory, share_by_snoop, share_by_tlb;

#endif
