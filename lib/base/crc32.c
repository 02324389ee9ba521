// SPDX-License-Identifier: LGPL-2.1-or-later
#include "base/crc32.h"

#include <limits.h>

#define CRC32_POLYNOMIAL UINT32_C(0xedb88320) /* with its bits reversed */

u32 crc32_of(struct bytes bytes)
{
	u32 table[UINT8_MAX + 1], crc = UINT32_MAX;

	for (u32 i = 0; i < ARRAY_SIZE(table); i++) {
		table[i] = i;
		for (int bit = 0; bit < CHAR_BIT; bit++)
			table[i] = table[i] >> 1 ^ (table[i] & 1) * CRC32_POLYNOMIAL;
	}
	for (size_t i = 0; i < bytes.size; i++)
		crc = crc >> CHAR_BIT ^ table[(u8)(crc ^ bytes.data[i])];
	return ~crc;
}
