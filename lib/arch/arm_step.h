/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * Follows A32 and T32 (Thumb) code for a scan. Only what moves the stack pointer, sets a frame
 * pointer or branches is decoded. At a call, .ARM.exidx takes over if it knows the function.
 */
#ifndef PERFPROOF_ARCH_ARM_STEP_H
#define PERFPROOF_ARCH_ARM_STEP_H

#include "arch/exidx.h"

/* A Thumb instruction has a second half if its first is this or more. */
enum { FIRST_WIDE_THUMB = 0xe800 };

/* A guess from the code around the pc, because a sample does not tell the instruction set. */
bool arm_looks_like_thumb(const struct code *code);
/* The constant of an A32 data-processing instruction. */
u32 a32_constant(u32 instruction);

scan_fn arm_step;
/* For a scan that begins at a return address: only .ARM.exidx is asked. */
scan_fn arm_step_from_call;
/* The scan is lost at any instruction that is not one of a Thumb epilogue. */
scan_fn thumb_step_epilogue;

#endif
