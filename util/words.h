/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * Text cut into lines and words, which are kept in an arena. A zeroed list of words is empty, and
 * its array is freed with array_free(). Nothing here fails: memory.h says why.
 */
#ifndef PERFPROOF_UTIL_WORDS_H
#define PERFPROOF_UTIL_WORDS_H

#include "util/memory.h"

struct words {
	ARRAY(const char *) all;
};

/* Adds the words of a copy of @line; double quotes keep spaces. */
void words_add(struct words *words, struct arena *arena, const char *line);
bool words_contain(const struct words *words, const char *word);
/* In the order of strcmp(). */
void words_sort(struct words *words);
/* Whether one of the words, as a shell pattern, matches @name. */
bool words_match(const struct words *words, const char *name);

/*
 * The value of an option among a command's arguments, given as "-F x", "-Fx", "--fields x" or
 * "--fields=x". The last one counts. NULL if there is none.
 */
const char *option_value(const struct words *arguments, const char *letter, const char *name);

/* Whether @word is in @text, with one of @before or its start, and one of @after or its end. */
bool has_word(const char *text, const char *before, const char *word, const char *after);

/* A copy of the first line of *@text, which then begins with the second. NULL at its end. */
char *take_line(const char **text, struct arena *arena);
/* A copy of @length bytes, with one space for each run of them and none at either end. */
char *squeeze_spaces(struct arena *arena, const char *text, size_t length);
/* The same, of the first line of @text. */
char *squeezed_line(struct arena *arena, const char *text);

#endif
