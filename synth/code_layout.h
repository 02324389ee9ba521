/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * Which file's code an emulated process had at which address, learnt from what QEMU's debug log
 * says of the program's loading ("-d page") and of its system calls ("-d strace").
 *
 * The threads' logs have no common order, so the layout has no time: it is all that was ever mapped
 * to be run. Errors are the synth_output's.
 */
#ifndef PERFPROOF_SYNTH_CODE_LAYOUT_H
#define PERFPROOF_SYNTH_CODE_LAYOUT_H

#include "synth/output.h"

struct placed_code {
	u64 start, end, offset;
	const char *path; /* on this machine; NULL for memory of no file */
	struct elf_file file; /* opened when it is first asked for */
	bool was_unmapped;
};

/* Begins zeroed, but for @out. */
struct code_layout {
	struct synth_output *out;
	ARRAY(struct placed_code) placed;
	struct hash open_files; /* paths, by descriptor */
	const char *directory; /* the process's own, once it has changed it */
	struct placed_code mapping; /* asked for by an mmap() whose result is still to come */
};

/* Takes each line of a thread's log in turn, and passes over those that say nothing of this. */
void code_layout_learn(struct code_layout *layout, const char *line);

/*
 * The file that has the instruction at @address, open. NULL if there is none; and with an error if
 * the file cannot be read, or if two have been there.
 */
struct placed_code *code_layout_find(struct code_layout *layout, u64 address);

void code_layout_free(struct code_layout *layout);

#endif
