// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/memory.h"

#include <fnmatch.h>
#include <glob.h>
#include <unistd.h>

#include "base/lines.h"

void out_of_memory(void)
{
	fputs("perfproof: out of memory\n", stderr);
	_exit(2);
}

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

bool words_match(const struct words *words, const char *name)
{
	array_for_each(pattern, &words->all)
		if (same_string(*pattern, name) || fnmatch(*pattern, name, 0) == 0)
			return true;
	return false;
}

void words_add_paths(struct words *paths, struct arena *arena, const char *directory,
		     const char *pattern)
{
	struct text whole = { 0 };
	glob_t found;

	for (const char *c = directory; *c; c++)
		text_printf(&whole, "%s%c", strchr("*?[\\", *c) ? "\\" : "", *c);
	text_printf(&whole, "/%s", pattern);
	if (glob(keep_text(arena, &whole), 0, NULL, &found) == GLOB_NOSPACE)
		out_of_memory();
	for (size_t i = 0; i < found.gl_pathc; i++)
		append(&paths->all, must(arena_strdup(arena, found.gl_pathv[i])));
	globfree(&found);
}

char *keep_text(struct arena *arena, struct text *text)
{
	char *string = must(arena_strndup(arena, text_string(text), text->size));

	(void)must(!text->failed);
	text_free(text);
	return string;
}
