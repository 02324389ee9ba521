/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * What every engine asks about the code in an address space: which file is there, where a return
 * address leads, and which rule holds. Any thread may ask, but each needs a memo of its own.
 */
#ifndef PERFPROOF_UNWIND_LOOKUP_H
#define PERFPROOF_UNWIND_LOOKUP_H

#include <perfproof/stack.h>

#include "base/memo.h"
#include "image/image.h"
#include "machine/maps.h"

/* The file behind @map, which may be NULL. If there is none, *@end says why. */
const struct elf_file *binary_at(const struct map *map, enum pp_stack_end *end);

/* What is added to the file's addresses in this map of it. False if it maps no segment. */
bool load_bias(const struct map *map, const struct elf_file *binary, u64 *bias);

/* The executable map that a return address leads to, without its signature; or NULL. */
const struct map *map_of_caller(const struct arch *arch, const struct maps *maps, u64 *address);

enum { REMEMBERED_RULES = 1 << 15 };

/* A zeroed one is empty. */
struct known_rules {
	MEMO(const struct rule *, REMEMBERED_RULES) by_place;
};

/* As image_rule(), through one thread's memo. */
const struct rule *rule_at(struct known_rules *memo, const struct map *map, u64 pc, bool exact);

#endif
