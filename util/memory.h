/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The tools can do nothing without memory, so unlike the library they give up. */
#ifndef PERFPROOF_UTIL_MEMORY_H
#define PERFPROOF_UTIL_MEMORY_H

#include "base/arena.h"
#include "base/array.h"
#include "base/text.h"

__attribute__((noreturn)) void out_of_memory(void);

/* The value, which must not be NULL or false. */
#define must(value) must_numbered(value, __COUNTER__)
/* These nest, so each has a variable of its own. */
#define must_numbered(value, number) must_named(value, number)
#define must_named(value, n)                      \
	({                                        \
		__auto_type result_##n = (value); \
		if (!result_##n)                  \
			out_of_memory();          \
		result_##n;                       \
	})

/* As array_add() and arena_printf(), which then cannot fail. */
#define append(array, ...) ((void)must(array_add(array, __VA_ARGS__)))
#define format(arena, ...) must(arena_printf(arena, __VA_ARGS__))

/* The text's content as a string in the arena. Frees the text. */
char *keep_text(struct arena *arena, struct text *text);

#endif
