/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * Random choices without state. Each follows from a seed and the choice's name, on every machine
 * alike, so leaving one choice out changes no other. That is what lets a scenario be reduced.
 */
#ifndef PERFPROOF_UTIL_CHANCE_H
#define PERFPROOF_UTIL_CHANCE_H

#include "base/types.h"

u64 chance_any(u64 seed, const char *name);
/* The seed of the element @index of a list. */
u64 chance_nth(u64 seed, u64 index);
/* A number of at most @bits (1 to 64). Half are 0, the largest, or at or beside a power of two. */
u64 chance_edge(u64 seed, const char *name, unsigned int bits);

/* @limit is not 0. */
static inline unsigned int chance_below(u64 seed, const char *name, size_t limit)
{
	return (unsigned int)(chance_any(seed, name) % limit);
}

static inline bool chance_one_in(u64 seed, const char *name, size_t count)
{
	return chance_below(seed, name, count) == 0;
}

#define chance_of(seed, name, array) ((array)[chance_below(seed, name, ARRAY_SIZE(array))])

#endif
