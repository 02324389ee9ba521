/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Filling a table of symbols from ELF files. Each returns false when memory has run out. */
#ifndef PERFPROOF_IMAGE_ELF_SYMBOLS_H
#define PERFPROOF_IMAGE_ELF_SYMBOLS_H

#include "image/elf_file.h"
#include "image/symbols.h"

/*
 * Adds @file's section of @type, SHT_SYMTAB or SHT_DYNSYM. @binary is the file that was loaded,
 * which has what a debug file leaves out. Of a kernel module, only .text is added.
 */
bool elf_add_symbols(struct symbols *symbols, const struct elf_file *file, u32 type,
		     const struct elf_file *binary);

/* Adds "name@plt" for each PLT entry. */
bool elf_add_plt_symbols(struct symbols *symbols, const struct elf_file *file);

bool is_plt_section(const char *name);

#endif
