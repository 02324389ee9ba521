// SPDX-License-Identifier: LGPL-2.1-or-later
#include "util/chance.h"

enum { WORD_BITS = 64 };

/* The generator SplitMix64, which can jump to any of its outputs. */
u64 chance_nth(u64 seed, u64 index)
{
	u64 value = seed + (index + 1) * 0x9e3779b97f4a7c15ULL;

	value = (value ^ value >> 30) * 0xbf58476d1ce4e5b9ULL;
	value = (value ^ value >> 27) * 0x94d049bb133111ebULL;
	return value ^ value >> 31;
}

u64 chance_any(u64 seed, const char *name)
{
	for (; *name; name++)
		seed = chance_nth(seed, (u8)*name);
	return seed;
}

u64 chance_edge(u64 seed, const char *name, unsigned int bits)
{
	const u64 own = chance_any(seed, name), largest = UINT64_MAX >> (WORD_BITS - bits);
	const u64 power = BIT(chance_below(own, "power", bits));
	const u64 edges[] = { 0, largest, power - 1, power, power + 1 };

	if (chance_one_in(own, "plain", 2))
		return own & largest;
	return chance_of(own, "edge", edges) & largest;
}
