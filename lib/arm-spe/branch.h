/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What an SPE record says about branches, in the terms of perf's samples. */
#ifndef PERFPROOF_ARM_SPE_BRANCH_H
#define PERFPROOF_ARM_SPE_BRANCH_H

#include "arm-spe/record.h"
#include "data/sample.h"

enum { SPE_MOST_BRANCHES = 2 };

/* enum trace_flags; 0 if the operation is no branch. */
u16 spe_branch_flags(const struct spe_record *record);
/*
 * Fills in the record's branch stack, and gives its length: the operation itself if it is a branch,
 * and then the branch before it, if the core tells its target. The source of that one is 0.
 */
size_t spe_branch_stack(const struct spe_record *record, struct branch stack[SPE_MOST_BRANCHES]);

#endif
