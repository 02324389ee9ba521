/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Makes the ELF file that a case describes, with libelf. */
#ifndef PERFPROOF_HARNESS_SCENARIO_ELF_WRITER_H
#define PERFPROOF_HARNESS_SCENARIO_ELF_WRITER_H

#include "harness/scenario/elf_description.h"

/*
 * Appends the file to @out. A section that has an offset keeps it; the others, and the note, the
 * symbol tables and the names, follow those. Unless segments are described, a program has one for
 * each section that is loaded. All of those are added to @elf.
 *
 * Returns NULL, or what is wrong.
 */
const char *elf_write(struct elf_description *elf, struct text *out, struct arena *arena);

#endif
