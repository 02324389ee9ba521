/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Many small allocations that are freed together. A zeroed arena is empty. Not thread-safe. */
#ifndef PERFPROOF_BASE_ARENA_H
#define PERFPROOF_BASE_ARENA_H

#include <stdarg.h>

#include "base/types.h"

struct arena {
	struct arena_block *blocks;
	u8 *next;
	size_t left;
};

/* Each of these returns NULL when memory has run out. Memory comes zeroed. */
void *arena_alloc(struct arena *arena, size_t size);
void *arena_array(struct arena *arena, u64 count, size_t size);
void *arena_copy(struct arena *arena, const void *data, size_t size);
char *arena_strndup(struct arena *arena, const char *string, size_t length);
char *arena_strdup(struct arena *arena, const char *string);
char *arena_printf(struct arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);
char *arena_vprintf(struct arena *arena, const char *format, va_list args) PRINTF_LIKE(2, 0);

/* Frees the allocations, but keeps a block for the next ones. */
void arena_reset(struct arena *arena);
void arena_free(struct arena *arena);

#endif
