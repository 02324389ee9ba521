// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/facts/terms.h"

void terms_add(struct terms *terms, const char *more)
{
	char *rest = more ? must(arena_strdup(terms->arena, more)) : NULL;

	for (const char *term; (term = strsep(&rest, "+"));)
		if (*term && !words_contain(&terms->words, term))
			append(&terms->words.all, term);
}

const char *terms_finish(struct terms *terms)
{
	struct text text = { 0 };

	words_sort(&terms->words);
	array_for_each(term, &terms->words.all)
		text_printf(&text, "%s%s", text.size ? "+" : "", *term);
	if (!text.size)
		text_puts(&text, VALUE_UNKNOWN);
	array_free(&terms->words.all);
	return keep_text(terms->arena, &text);
}
