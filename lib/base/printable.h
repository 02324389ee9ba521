/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * Names come from recordings and binaries, and must not steer a terminal or start a line. So the
 * controls of ECMA-48 are replaced: C0, DEL, and C1, both as UTF-8 and as a bare byte. Each byte of
 * a control becomes "?", so a string keeps its length. All other bytes stay, UTF-8 or not.
 */
#ifndef PERFPROOF_BASE_PRINTABLE_H
#define PERFPROOF_BASE_PRINTABLE_H

#include "base/types.h"

/*
 * The size of the UTF-8 character at the start of @string, with its code point in *@code. 0 if the
 * bytes there are not one by RFC 3629. It reads no further than a NUL.
 */
size_t utf8_decode(const char *string, u32 *code);
bool is_control(u32 code);

/* Whether text that is cut before this byte is cut inside a character. */
static inline bool utf8_continues(char byte)
{
	enum { TOP_TWO_BITS = 0xc0, CONTINUATION = 0x80 };

	return (byte & TOP_TWO_BITS) == CONTINUATION;
}

/* How many bytes of @string come before its first control, or its end. */
size_t printable_span(const char *string);
bool is_printable(const char *string);
/* In place. Returns @string, which may be NULL. */
char *make_printable(char *string);

#endif
