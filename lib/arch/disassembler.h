/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * Instructions as text, by Capstone. One that it does not know, or of an architecture that has no
 * row in the table of disassembler.c, is printed as data that an assembler would take.
 */
#ifndef PERFPROOF_ARCH_DISASSEMBLER_H
#define PERFPROOF_ARCH_DISASSEMBLER_H

#include "arch/instruction.h"
#include "base/text.h"

struct disassembler;

/* NULL, with an error, if memory has run out or this build has no Capstone. */
struct disassembler *disassembler_new(struct pp_error *error);
void disassembler_free(struct disassembler *disassembler);
/* Any thread may. @instruction has bytes. */
void print_disassembly(struct text *out, struct disassembler *disassembler,
		       const struct instruction *instruction, u64 address);

/* Whether an instruction with this mnemonic never goes on to the next. It knows x86 and Arm. */
bool mnemonic_always_branches(const char *mnemonic);

#endif
