// SPDX-License-Identifier: LGPL-2.1-or-later
#include "base/escape.h"

/* 0 if no character that XML allows begins here. The C1 controls count as none. */
static size_t character_size(const u8 *s)
{
	static const u32 least[] = { 0, 0, 0xa0, 0x800, 0x10000 };
	size_t size = *s < 0x80 ? 1 :
		      *s < 0xc0 ? 0 :
		      *s < 0xe0 ? 2 :
		      *s < 0xf0 ? 3 :
		      *s < 0xf8 ? 4 :
				  0;
	u32 code = *s & (0x7f >> size);

	for (size_t i = 1; i < size; i++) {
		if (s[i] >> 6 != 2)
			return 0;
		code = code << 6 | (s[i] & 0x3f);
	}
	return size > 1 && (code < least[size] || code > 0x10ffff || code >> 11 == 0x1b ||
			    code >> 1 == 0x7fff) ?
		       0 :
		       size;
}

static void escape(struct text *text, const char *string, const char *special,
		   const char *const *replacements)
{
	for (size_t size; *string; string += MAX(size, 1)) {
		const char *found = strchr(special, *string);

		size = character_size((const u8 *)string);
		if (found)
			text_puts(text, replacements[found - special]);
		else if (size > 1)
			text_add(text, string, size);
		else
			text_putc(text, (char)(size ? printable(*string) : '?'));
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
