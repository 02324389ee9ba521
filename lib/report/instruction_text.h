/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The flags of a branch, as "perf script" prints them. */
#ifndef PERFPROOF_REPORT_INSTRUCTION_TEXT_H
#define PERFPROOF_REPORT_INSTRUCTION_TEXT_H

#include "base/text.h"

/* @flags are those of trace/decoder.h. It pads them to a column. */
void print_branch_flags(struct text *out, unsigned int flags);

#endif
