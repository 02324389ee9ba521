/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The one instruction at an address, for a sample that no trace describes. Any thread may ask. */
#ifndef PERFPROOF_MACHINE_INSTRUCTION_H
#define PERFPROOF_MACHINE_INSTRUCTION_H

#include "arch/instruction.h"
#include "machine/machine.h"

/*
 * An image whose instruction cannot be had, for want of its file or because the bytes are not
 * understood, is counted among the warnings.
 */
struct instruction instruction_at(const struct view *view, enum cpu_mode mode, u64 address);

#endif
