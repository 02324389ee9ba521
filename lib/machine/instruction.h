/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The one instruction at an address, for a sample that no trace describes. Any thread may ask. */
#ifndef PERFPROOF_MACHINE_INSTRUCTION_H
#define PERFPROOF_MACHINE_INSTRUCTION_H

#include "machine/machine.h"

struct instruction {
	struct bytes bytes; /* none if it is not known */
	const struct arch *arch;
	bool big_endian;
	unsigned int mode; /* the architecture's mode bits, which choose an instruction set */
};

/*
 * An image whose instruction cannot be had, for want of its file or because the bytes are not
 * understood, is counted among the warnings.
 */
struct instruction instruction_at(const struct view *view, enum cpu_mode mode, u64 address);

#endif
