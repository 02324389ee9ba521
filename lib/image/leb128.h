/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The numbers of variable length in DWARF (section 7.6 of version 5), and in Go's tables. */
#ifndef PERFPROOF_IMAGE_LEB128_H
#define PERFPROOF_IMAGE_LEB128_H

#include "base/cursor.h"

enum { LEB_BITS = 7, LEB_MORE = 0x80 };

/* Bits beyond the 64th are dropped. */
static inline u64 cursor_uleb(struct cursor *c)
{
	u64 value = 0, weight = 1;
	u8 byte;

	do {
		byte = cursor_u8(c);
		value += (byte & ~LEB_MORE) * weight;
		weight <<= LEB_BITS;
	} while (byte & LEB_MORE);
	return value;
}

#endif
