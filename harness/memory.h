/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The harness cannot judge anything without memory, so unlike the library it gives up. */
#ifndef PERFPROOF_HARNESS_MEMORY_H
#define PERFPROOF_HARNESS_MEMORY_H

#include "base/arena.h"
#include "base/array.h"
#include "base/text.h"

__attribute__((noreturn)) void out_of_memory(void);

/* The value, which must not be NULL or false. */
#define must(value)                            \
	({                                     \
		__auto_type result_ = (value); \
		if (!result_)                  \
			out_of_memory();       \
		result_;                       \
	})

#define append(array, ...) ((void)must(array_add(array, __VA_ARGS__)))
#define format(arena, ...) must(arena_printf(arena, __VA_ARGS__))

struct words {
	ARRAY(const char *) all;
};

/* Adds the words of a copy of @line; double quotes keep spaces. */
void words_add(struct words *words, struct arena *arena, const char *line);
bool words_contain(const struct words *words, const char *word);
/* Whether one of the words, as a shell pattern, matches @name. */
bool words_match(const struct words *words, const char *name);
/* Adds the paths that match, sorted. @directory is not a pattern. */
void words_add_paths(struct words *paths, struct arena *arena, const char *directory,
		     const char *pattern);

/* The text's content as a string in the arena. Frees the text. */
char *keep_text(struct arena *arena, struct text *text);

#endif
