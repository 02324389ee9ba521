/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The instruction of a sample, whether or not it comes from a trace. Any thread may ask. */
#ifndef PERFPROOF_TRACE_SAMPLED_INSTRUCTION_H
#define PERFPROOF_TRACE_SAMPLED_INSTRUCTION_H

#include "machine/instruction.h"
#include "trace/decoder.h"

/* The instruction at @address. @set is what a trace says of it, or else ISA_UNKNOWN. */
struct instruction sampled_instruction(const struct view *view, enum cpu_mode mode, u64 address,
				       enum instruction_set set);

#endif
