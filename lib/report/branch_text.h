/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The fields of "script" that show a sample's stack of branches. */
#ifndef PERFPROOF_REPORT_BRANCH_TEXT_H
#define PERFPROOF_REPORT_BRANCH_TEXT_H

#include "report/sample_printer.h"

/* "from/to/flags" for each, the newest first: as addresses, else names, else offsets in files. */
field_fn print_branch_stack;

/*
 * The instructions that ran from the oldest branch to the sample, a line for each. Those between
 * one branch's target and the next branch are read from the binary, and a block without code is
 * left out.
 */
field_fn print_branch_blocks;

#endif
