/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * Some programs copy their code to huge pages, which they then map at the same address. The kernel
 * reports those as anonymous memory, like JIT code, but they are still the file's code.
 *
 * A map is taken for that only if it is made of whole huge pages, it lies where the code of a file
 * that is mapped beside or under it belongs, and the process lists no JIT code in it.
 */
#ifndef PERFPROOF_MACHINE_HUGE_TEXT_H
#define PERFPROOF_MACHINE_HUGE_TEXT_H

#include "machine/maps.h"

/* If @map, which is about to be added to @maps, is such a copy, it becomes a map of the file. */
void huge_text_adopt(const struct maps *maps, struct map *map);

/*
 * For a copy that was reported before its file. If one ends where @map begins, *@map becomes that
 * one as a map of the file, for the caller to add. False if there is none.
 */
bool huge_text_below(const struct maps *maps, struct map *map);

#endif
