/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The stubs through which a file calls other files' functions. */
#ifndef PERFPROOF_IMAGE_PLT_H
#define PERFPROOF_IMAGE_PLT_H

#include "image/elf_symbols.h"

/* Adds "name@plt" for each PLT entry. False when memory has run out. */
bool elf_add_plt_symbols(struct symbols *symbols, const struct elf_file *file);

bool is_plt_section(const char *name);

#endif
