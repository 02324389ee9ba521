/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* .ARM.exidx: how to undo a function's prologue. It holds only where the function calls. */
#ifndef PERFPROOF_ARCH_EXIDX_H
#define PERFPROOF_ARCH_EXIDX_H

#include "arch/scan.h"

/* perf's numbers, which are those of the encoding. */
enum { R4 = 4, R7 = 7, FP = 11, SP = 13, LR, PC };

/* Applies the function's entry to the scan, up to its return. False if there is none to apply. */
bool exidx_unwind(struct scan *scan, u64 address);

#endif
