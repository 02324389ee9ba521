/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The flags and the instruction of a sample that a trace gave, as "perf script" prints them. */
#ifndef PERFPROOF_REPORT_INSTRUCTION_TEXT_H
#define PERFPROOF_REPORT_INSTRUCTION_TEXT_H

#include "base/text.h"
#include "trace/decoder.h"

void print_branch_flags(struct text *out, unsigned int flags);

struct disassembler;

/* NULL, with an error, if memory has run out or this build has no Capstone. */
struct disassembler *disassembler_new(struct pp_error *error);
void disassembler_free(struct disassembler *disassembler);
/* Any thread may. */
void print_disassembly(struct text *out, struct disassembler *disassembler,
		       enum instruction_set set, struct bytes code, u64 address);

#endif
