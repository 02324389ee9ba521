/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * Compiles a file's call frame information into rules, an address at a time. Where there is none,
 * or it is known to mislead, Go's own table or the architecture's hooks give the rule instead.
 * Not thread-safe.
 */
#ifndef PERFPROOF_IMAGE_CFI_H
#define PERFPROOF_IMAGE_CFI_H

#include <elfutils/libdw.h>

#include "base/arena.h"
#include "image/go_table.h"

struct cfi {
	const struct elf_file *binary;
	bool is_vdso;
	bool from_clang;
	Dwarf_CFI *eh_frame;
	Dwarf_CFI *debug_frame; /* belongs to the Dwarf that it came from */
	struct go_table go;
	ARRAY(struct segment) plts;
	struct arena arena;
};

/* This calls libelf; cfi_rule() does not. False when memory has run out. */
bool cfi_open(struct cfi *cfi, const struct elf_file *binary, bool is_vdso);
void cfi_close(struct cfi *cfi);

/*
 * The rule for the frame whose pc is @address; unless @exact, that is a return address. False if
 * there is none. Its expressions lie in the arena.
 */
bool cfi_rule(struct cfi *cfi, u64 address, bool exact, struct rule *rule);

#endif
