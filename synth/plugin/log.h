/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * What the QEMU plugin writes, in the host's byte order. Thread N's steps are in the file "N".
 * The file "maps" has "ADDRESS OFFSET PATH" for an instruction in each mapping of a file that ran.
 */
#ifndef PERFPROOF_SYNTH_PLUGIN_LOG_H
#define PERFPROOF_SYNTH_PLUGIN_LOG_H

#include "base/types.h"

enum log_kind { LOG_INSTRUCTION, LOG_LOAD, LOG_STORE };

/* An instruction is followed by its accesses, if those were asked for. */
struct log_entry {
	u64 address;
	u32 opcode;
	u32 kind;
};

#endif
