/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* "perfproof synth steps": a DWARF sample at every instruction of a program. docs/unwinding.md */
#ifndef PERFPROOF_SYNTH_STEPS_H
#define PERFPROOF_SYNTH_STEPS_H

#include "synth/output.h"

struct steps_options {
	u64 dump; /* the most bytes of stack in a sample */
	u64 repeat; /* how often one instruction is sampled; 0 for always */
	const char *from; /* nothing is sampled until this function is reached; or NULL */
};

/* Runs the program and writes the fixture. It fails if the program never reaches @from. */
int synth_steps(const struct synth_options *common, const struct steps_options *options,
		struct pp_error *error);

#endif
