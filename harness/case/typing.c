// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/case/typing.h"

#define COMMANDS "run second through before"
/* The others may have free text. */
#define OF_WORDS COMMANDS " fixtures expect requires env status event feature record means fact"

/* What a word processor makes of "-", "--" and a double quote. */
static bool begins_with_typography(const char *text)
{
	return starts_with(text, "\u2013") || starts_with(text, "\u2014") ||
	       starts_with(text, "\u201c");
}

const char *typing_slip(const struct statement *s)
{
	bool is_quoted = false;
	char before = ' ';

	if (word_index(OF_WORDS, " ", s->keyword) < 0)
		return NULL;
	if (word_index(COMMANDS, " ", s->keyword) >= 0 && starts_with(s->rest, "perf "))
		return "leave out \"perf\": the subject's name is added";
	for (const char *p = s->rest; *p; before = *p++) {
		bool begins_word = !is_quoted && (before == ' ' || before == '\t');
		bool begins_value = !is_quoted && before == '=';

		if (begins_word && *p == '#')
			return "a comment needs a line of its own";
		if ((begins_word || begins_value) && begins_with_typography(p))
			return "write dashes and quotes in ASCII, or put this text in double quotes";
		is_quoted ^= *p == '"';
	}
	return is_quoted ? "a double quote is not closed" : NULL;
}
