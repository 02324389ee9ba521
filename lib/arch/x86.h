/* SPDX-License-Identifier: LGPL-2.1-or-later */
#ifndef PERFPROOF_ARCH_X86_H
#define PERFPROOF_ARCH_X86_H

#include "arch/scan.h"

enum { AX, BX, CX, DX, SI, DI, BP, SP, IP, R8 = 16, R12 = 20 };

static inline bool is_endbr(u32 instruction)
{
	return (instruction | 1U << 24) == 0xfb1e0ff3;
}

scan_fn x86_step;

#endif
