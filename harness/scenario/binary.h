/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * A program or library of a fixture, as libdw reads it. It shares no code with perfproof's own
 * reader of binaries, which is under test. Addresses are those of the ELF file.
 *
 * Only one thread may use binary_frame(). The rest only read what binary_open() has found.
 */
#ifndef PERFPROOF_HARNESS_SCENARIO_BINARY_H
#define PERFPROOF_HARNESS_SCENARIO_BINARY_H

#include <elfutils/libdwfl.h>

#include "arch/arch.h"
#include "base/hash.h"
#include "util/memory.h"

struct binary_function {
	u64 start, size;
	const char *name;
};

struct binary_segment {
	u64 offset, size, address;
};

struct binary {
	const struct arch *arch; /* or NULL */
	bool is_big_endian;
	bool has_frame_header; /* PT_GNU_EH_FRAME */
	bool has_mini_debug_info; /* .gnu_debugdata */
	bool has_every_name; /* it has not been stripped */
	/* Its code's address less its offset is not the same as that of its first segment. */
	bool has_shifted_code;

	const char *path, *symfs;
	struct bytes bytes;
	ARRAY(struct binary_segment) segments;
	ARRAY(struct binary_function) functions; /* by start */
	Dwfl *dwfl;
	Dwfl_Module *module;
	struct hash frames; /* of struct binary_frame, by address */
	struct arena arena;
};

struct binary_frame {
	Dwarf_Frame *row; /* NULL if there is no call frame information */
	bool is_in_debug_frame; /* and not in .eh_frame */
};

/* NULL if there is no ELF file at @path. A separate debug file is looked for in @symfs. */
struct binary *binary_open(const char *path, const char *symfs);
void binary_close(struct binary *binary);

/* False if no segment has that offset. */
bool binary_address_of(const struct binary *binary, u64 offset, u64 *address);
const struct binary_frame *binary_frame(struct binary *binary, u64 address);

/* Whether its symbols say that @address is not @offset bytes into the function @name. */
bool binary_denies_name(const struct binary *binary, u64 address, const char *name, u64 offset);

#endif
