// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/facts/terms.h"

void terms_add(struct terms *terms, const char *more)
{
	char *rest = more ? must(arena_strdup(terms->arena, more)) : NULL;

	for (const char *term; (term = strsep(&rest, "+"));)
		if (*term && !words_contain(&terms->words, term))
			append(&terms->words.all, term);
}

static int compare_terms(const void *a, const void *b)
{
	return strcmp(*(const char *const *)a, *(const char *const *)b);
}

const char *terms_finish(struct terms *terms)
{
	struct text text = { 0 };

	array_sort(&terms->words.all, compare_terms);
	array_for_each(term, &terms->words.all)
		text_printf(&text, "%s%s", text.size ? "+" : "", *term);
	if (!text.size)
		text_puts(&text, VALUE_UNKNOWN);
	array_free(&terms->words.all);
	return keep_text(terms->arena, &text);
}
