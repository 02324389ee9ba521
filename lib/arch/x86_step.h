/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * Follows the integer instructions that start files and hand-written string functions use, in
 * 32-bit and 64-bit code. At any other instruction the scan is lost.
 */
#ifndef PERFPROOF_ARCH_X86_STEP_H
#define PERFPROOF_ARCH_X86_STEP_H

#include "arch/scan.h"

/* perf's numbers, which are not those of the encoding. */
enum { AX, BX, CX, DX, SI, DI, BP, SP, IP, R8 = 16, R12 = 20, R15 = 23 };

/* As code_u32() gives them. */
#define ENDBR64 0xfa1e0ff3
#define ENDBR32 0xfb1e0ff3

static inline bool is_endbr(u32 instruction)
{
	return instruction == ENDBR64 || instruction == ENDBR32;
}

scan_fn x86_step;

#endif
