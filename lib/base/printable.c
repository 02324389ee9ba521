// SPDX-License-Identifier: LGPL-2.1-or-later
#include "base/printable.h"

enum {
	DELETE = 0x7f,
	LAST_C1 = 0x9f,
	FIRST_SURROGATE = 0xd800,
	LAST_SURROGATE = 0xdfff,
	LAST_CODE_POINT = 0x10ffff,

	CONTINUATION_BITS = 6,
	LONGEST_CHARACTER = 4,
};

size_t utf8_decode(const char *string, u32 *code)
{
	/* By its size. A character that could have been written shorter is not one. */
	static const u32 least[LONGEST_CHARACTER + 1] = { [2] = 0x80, [3] = 0x800, [4] = 0x10000 };
	const u8 *bytes = (const u8 *)string;
	size_t size = 0;

	*code = bytes[0];
	if (*code <= DELETE)
		return 1;
	/* The first byte begins with as many ones as the character has bytes. */
	while (bytes[0] << size & 0x80)
		size++;
	if (size < 2 || size > LONGEST_CHARACTER)
		return 0;
	*code &= 0x7fU >> size;
	for (size_t i = 1; i < size; i++) {
		if (!utf8_continues(string[i]))
			return 0;
		*code = *code << CONTINUATION_BITS | (u32)bit_field(bytes[i], 0, CONTINUATION_BITS);
	}
	if (*code < least[size] || *code > LAST_CODE_POINT ||
	    (*code >= FIRST_SURROGATE && *code <= LAST_SURROGATE))
		return 0;
	return size;
}

bool is_control(u32 code)
{
	return code < ' ' || (code >= DELETE && code <= LAST_C1);
}

size_t printable_span(const char *string)
{
	size_t span = 0;

	for (;;) {
		size_t size;
		u32 code;

		while ((u8)string[span] >= ' ' && (u8)string[span] < DELETE)
			span++;
		size = utf8_decode(string + span, &code);
		/*
		 * A terminal in an 8-bit mode takes a stray byte for the character of that number.
		 */
		if (!size) {
			code = (u8)string[span];
			size = 1;
		}
		if (is_control(code))
			return span;
		span += size;
	}
}

bool is_printable(const char *string)
{
	return !string[printable_span(string)];
}

char *make_printable(char *string)
{
	if (!string)
		return NULL;
	for (char *at = string + printable_span(string); *at; at += printable_span(at))
		*at = '?';
	return string;
}
