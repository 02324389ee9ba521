/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * Applies one row of call frame information to a sample's registers, to the letter: no guess, no
 * repair, and no knowledge of code. That is the part that every unwinder has in common.
 */
#ifndef PERFPROOF_HARNESS_SCENARIO_CFI_STEP_H
#define PERFPROOF_HARNESS_SCENARIO_CFI_STEP_H

#include "data/record.h"
#include "harness/scenario/binary.h"

enum cfi_result {
	CFI_FOUND,
	CFI_BELOW_SP, /* it was in memory before the dump */
	CFI_BEYOND_DUMP,
	CFI_UNKNOWN,
};

struct cfi_value {
	u64 number;
	enum cfi_result result;
};

struct cfi_machine {
	const struct arch *arch;
	struct cfi_value registers[MAX_REGISTERS]; /* by perf's numbers */
	struct byte_format format;
	struct bytes dump;
	u64 dump_start;
};

/* @binary tells the process's architecture. False if that, or the stack pointer, is not known. */
bool cfi_machine_start(struct cfi_machine *machine, const struct binary *binary,
		       const struct record *sample);

/*
 * Makes the registers those of the caller. With CFI_FOUND, *@return_address is set, to 0 in the
 * outermost frame, and *@was_interrupted says whether the row is that of a signal frame.
 */
enum cfi_result cfi_step(struct cfi_machine *machine, Dwarf_Frame *row, u64 *return_address,
			 bool *was_interrupted);

#endif
