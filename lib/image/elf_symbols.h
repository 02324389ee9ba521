/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Filling a table of symbols from ELF files. It returns false when memory has run out. */
#ifndef PERFPROOF_IMAGE_ELF_SYMBOLS_H
#define PERFPROOF_IMAGE_ELF_SYMBOLS_H

#include "image/elf_file.h"
#include "image/symbols.h"

/*
 * Adds @file's section of @type, SHT_SYMTAB or SHT_DYNSYM. @binary is the file that was loaded,
 * which has what a debug file leaves out. Of a kernel module only the code is added, at its
 * distance from the start of the module's map.
 */
bool elf_add_symbols(struct symbols *symbols, const struct elf_file *file, u32 type,
		     const struct elf_file *binary);

/* A section of symbols or of relocations. It is empty if it cannot be read. */
struct elf_table {
	const struct elf_file *file;
	Elf_Data *data;
	size_t names, count;
};

struct elf_table elf_table_open(const struct elf_file *file, Elf_Scn *section);
/* Its name, or NULL if it has none. */
const char *elf_table_symbol(const struct elf_table *table, size_t index, GElf_Sym *symbol);

#endif
