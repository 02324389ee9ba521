// SPDX-License-Identifier: LGPL-2.1-or-later
#include "util/words.h"

#include <ctype.h>
#include <fnmatch.h>

#include "base/lines.h"

void words_add(struct words *words, struct arena *arena, const char *line)
{
	char *rest = must(arena_strdup(arena, line));

	for (const char *word; (word = next_quoted_word(&rest));)
		append(&words->all, word);
}

bool words_contain(const struct words *words, const char *word)
{
	array_for_each(other, &words->all)
		if (same_string(*other, word))
			return true;
	return false;
}

static int compare_words(const void *a, const void *b)
{
	return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void words_sort(struct words *words)
{
	array_sort(&words->all, compare_words);
}

bool words_match(const struct words *words, const char *name)
{
	array_for_each(pattern, &words->all)
		if (same_string(*pattern, name) || fnmatch(*pattern, name, 0) == 0)
			return true;
	return false;
}

const char *option_value(const struct words *arguments, const char *letter, const char *name)
{
	const char *value = NULL;

	for (size_t i = 0; i < arguments->all.count; i++) {
		const char *word = arguments->all.at[i];

		if (same_string(word, letter) || same_string(word, name))
			value = i + 1 < arguments->all.count ? arguments->all.at[++i] : NULL;
		else if (starts_with(word, name) && word[strlen(name)] == '=')
			value = word + strlen(name) + 1;
		else if (starts_with(word, letter))
			value = word + strlen(letter);
	}
	return value;
}

char *squeeze_spaces(struct arena *arena, const char *text, size_t length)
{
	char *copy = must(arena_alloc(arena, length + 1)), *end = copy;

	for (size_t i = 0; i < length; i++)
		if (!isspace((u8)text[i]))
			*end++ = text[i];
		else if (end > copy && end[-1] != ' ')
			*end++ = ' ';
	if (end > copy && end[-1] == ' ')
		end[-1] = '\0';
	return copy;
}

bool has_word(const char *text, const char *before, const char *word, const char *after)
{
	for (const char *at = text; (at = strstr(at, word)); at++)
		if ((at == text || strchr(before, at[-1])) && strchr(after, at[strlen(word)]))
			return true;
	return false;
}

char *take_line(const char **text, struct arena *arena)
{
	const char *line = *text, *end = strchrnul(line, '\n');

	*text = end + !!*end;
	return *line ? must(arena_strndup(arena, line, (size_t)(end - line))) : NULL;
}

char *squeezed_line(struct arena *arena, const char *text)
{
	return squeeze_spaces(arena, text, strcspn(text, "\n"));
}
