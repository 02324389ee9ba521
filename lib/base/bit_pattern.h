/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* A family of encodings, as a manual draws it: some bits are fixed, and the rest are operands. */
#ifndef PERFPROOF_BASE_BIT_PATTERN_H
#define PERFPROOF_BASE_BIT_PATTERN_H

#include "base/types.h"

struct bit_pattern {
	u32 mask; /* the bits that are fixed */
	u32 value; /* what they are; 0 elsewhere */
};

#define BIT_PATTERN(fixed, bits) ((struct bit_pattern){ .mask = (fixed), .value = (bits) })

static inline bool fits_pattern(u32 word, struct bit_pattern pattern)
{
	return (word & pattern.mask) == pattern.value;
}

#endif
