/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * The files whose code a stepped process has run. Each is mapped in the recording when first met.
 */
#ifndef PERFPROOF_SYNTH_LOADED_H
#define PERFPROOF_SYNTH_LOADED_H

#include "image/symbols.h"
#include "synth/debuggee.h"

struct loaded_elf {
	struct elf_file file;
	struct symbols symbols;
	const char *origin; /* as /proc names it */
};

struct loaded_file {
	u64 start, end, offset, bias;
	struct loaded_elf *elf; /* shared with the processes forked since */
	bool is_sure; /* there has been no system call since it was seen there */
};

struct loaded_files {
	ARRAY(struct loaded_file) all;
	ARRAY(struct loaded_elf *) owned;
};

/* NULL if nothing is mapped there. It lasts until the next call. */
const struct loaded_file *loaded_file_at(struct loaded_files *files, struct debuggee *debuggee,
					 pid_t thread, struct sample_id id, u64 address);
/* "?" if it has no name. */
const char *loaded_function(const struct loaded_file *file, u64 address);
void loaded_files_doubt(struct loaded_files *files);
void loaded_files_free(struct loaded_files *files);

#endif
