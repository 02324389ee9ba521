/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The instructions that a thread had in its memory. Any thread may ask. */
#ifndef PERFPROOF_MACHINE_CODE_H
#define PERFPROOF_MACHINE_CODE_H

#include "machine/machine.h"

/* NULL if nothing is mapped there. */
const struct map *code_map(const struct view *view, enum cpu_mode mode, u64 address);
/* From @address to the end of its map or segment; none if its file was not found. */
struct bytes code_bytes(const struct view *view, enum cpu_mode mode, u64 address);

#endif
