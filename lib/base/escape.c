// SPDX-License-Identifier: LGPL-2.1-or-later
#include "base/escape.h"

enum { FIRST_NONCHARACTER = 0xfffe, LAST_NONCHARACTER = 0xffff }; /* XML forbids them */

/* Each byte in @special is written as the string at its place in @replacements. */
static void escape(struct text *text, const char *string, const char *special,
		   const char *const *replacements)
{
	for (size_t size; *string; string += MAX(size, 1)) {
		const char *found = strchr(special, *string);
		u32 code;

		size = utf8_decode(string, &code);
		if (found)
			text_puts(text, replacements[found - special]);
		else if (!size)
			text_putc(text, '?');
		else if (is_control(code) || code == FIRST_NONCHARACTER ||
			 code == LAST_NONCHARACTER)
			text_fill(text, '?', (long)size);
		else
			text_add(text, string, size);
	}
}

void text_xml(struct text *text, const char *string)
{
	escape(text, string, "&<>\"\n",
	       (const char *const[]){ "&amp;", "&lt;", "&gt;", "&quot;", "\n" });
}

void text_json(struct text *text, const char *string)
{
	if (!string) {
		text_puts(text, "null");
		return;
	}
	text_putc(text, '"');
	escape(text, string, "\"\\", (const char *const[]){ "\\\"", "\\\\" });
	text_putc(text, '"');
}
