/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The bytes of one instruction, and what is needed to make sense of them. */
#ifndef PERFPROOF_ARCH_INSTRUCTION_H
#define PERFPROOF_ARCH_INSTRUCTION_H

#include "arch/arch.h"

struct instruction {
	struct bytes bytes; /* none if it is not known */
	const struct arch *arch;
	bool big_endian;
	unsigned int mode; /* the architecture's mode bits, which choose an instruction set */
};

#endif
