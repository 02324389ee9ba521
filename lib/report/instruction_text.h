/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The flags and the instruction of a sample, as "perf script" prints them. */
#ifndef PERFPROOF_REPORT_INSTRUCTION_TEXT_H
#define PERFPROOF_REPORT_INSTRUCTION_TEXT_H

#include "base/text.h"
#include "machine/instruction.h"
#include "trace/decoder.h"

void print_branch_flags(struct text *out, unsigned int flags);

/* The instruction at @address. @set is what a trace says of it, or else ISA_UNKNOWN. */
struct instruction sampled_instruction(const struct view *view, enum cpu_mode mode, u64 address,
				       enum instruction_set set);

struct disassembler;

/* NULL, with an error, if memory has run out or this build has no Capstone. */
struct disassembler *disassembler_new(struct pp_error *error);
void disassembler_free(struct disassembler *disassembler);
/* Any thread may. */
void print_disassembly(struct text *out, struct disassembler *disassembler,
		       const struct instruction *instruction, u64 address);

#endif
