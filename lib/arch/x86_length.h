/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * The length of an x86 instruction in 32-bit or 64-bit code, with VEX, EVEX and XOP but without
 * APX.
 *
 * Capstone could tell it, but version 4 does not know many of the AVX-512 instructions that glibc's
 * string functions spend their time in. A length needs only the shape of each opcode.
 */
#ifndef PERFPROOF_ARCH_X86_LENGTH_H
#define PERFPROOF_ARCH_X86_LENGTH_H

#include "base/cursor.h"

/* The cursor's word size is that of the code. 0 if the bytes are no instruction, or end in it. */
unsigned int x86_instruction_size(struct cursor code, unsigned int mode);

#endif
