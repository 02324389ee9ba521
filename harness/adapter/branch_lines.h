/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The lines of a report on branches that are no rows. Each gives false for any other line. */
#ifndef PERFPROOF_HARNESS_ADAPTER_BRANCH_LINES_H
#define PERFPROOF_HARNESS_ADAPTER_BRANCH_LINES_H

#include "harness/facts/rows.h"

/* "CALL: 25.0%". The key is the type's number, or a word such as "forward". */
bool read_branch_type_line(struct facts *facts, const char *line);
/* A line of --total-cycles. Its name is the place of the block's last instruction. */
bool read_block_line(struct facts *facts, const struct fact_item *table, const char *line);

#endif
