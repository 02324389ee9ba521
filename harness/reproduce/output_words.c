// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/reproduce/output_words.h"

#include <ctype.h>
#include <regex.h>

const char words_filter[] = "sed -e 's/[^0-9A-Za-z_][^0-9A-Za-z_]*/ /g; s/.*/ & ;/; s/  */ /g' \\\n"
			    "\t\t-e 's/ 0x\\([0-9a-f]\\)/ \\1/g; s/ 00*\\([0-9a-f]\\)/ \\1/g'";

#define SIGNS "][*&<>+-"
#define LETTERS_FOR_SIGNS "RLSAOCPM"

/* A rule of dashes is as long as the padding makes it. */
const char signs_filter[] = "sed -e 's/--*/-/g; s/[" SIGNS "]/ & /g; y/" SIGNS "/" LETTERS_FOR_SIGNS
			    "/'";

const char *spell_signs(const char *output, struct arena *arena)
{
	static const char signs[] = SIGNS, letters[] = LETTERS_FOR_SIGNS;
	struct text out = { 0 };

	for (; *output; output++) {
		const char *sign = strchr(signs, *output);

		if (!sign)
			text_putc(&out, *output);
		else if (!starts_with(output, "--"))
			text_printf(&out, " %c ", letters[sign - signs]);
	}
	return keep_text(arena, &out);
}

static bool is_in_word(char c)
{
	return isascii(c) && (isalnum(c) || c == '_');
}

bool is_small_hex(char c)
{
	return c && strchr("0123456789abcdef", c);
}

const char *find_word(const char *text, size_t *length)
{
	while (*text && !is_in_word(*text))
		text++;
	if (starts_with(text, "0x") && is_small_hex(text[2]))
		text += 2;
	while (*text == '0' && is_small_hex(text[1]))
		text++;
	for (*length = 0; is_in_word(text[*length]);)
		++*length;
	return text;
}

void print_words(struct text *out, const char *text)
{
	size_t length;

	for (text = find_word(text, &length); length; text = find_word(text + length, &length)) {
		text_add(out, text, length);
		text_putc(out, ' ');
	}
}

const char *words_of_output(const char *output, struct arena *arena)
{
	struct text words = { 0 };

	for (const char *line; (line = take_line(&output, arena));) {
		text_putc(&words, ' ');
		print_words(&words, line);
		text_putc(&words, ';');
	}
	return keep_text(arena, &words);
}

size_t count_matches(const char *expression, const char *words)
{
	regmatch_t match = { .rm_eo = 0 };
	regoff_t size = (regoff_t)strlen(words);
	size_t count = 0;
	regex_t regex;

	if (regcomp(&regex, expression, REG_EXTENDED))
		return 0;
	while (match.rm_eo < size) {
		match = (regmatch_t){ .rm_so = match.rm_eo, .rm_eo = size };
		if (regexec(&regex, words, 1, &match, REG_STARTEND) || match.rm_so == match.rm_eo)
			break;
		count++;
	}
	regfree(&regex);
	return count;
}
