// SPDX-License-Identifier: LGPL-2.1-or-later
#include "base/arena.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/pages.h"

enum { FIRST_BLOCK = 1 << 10 };

struct arena_block {
	struct arena_block *older;
	size_t size;
	u64 data[];
};

/* Each block is twice the last, up to a huge page: a small arena stays small. */
static bool add_block(struct arena *arena, size_t needed)
{
	struct arena_block *block;
	size_t size = arena->blocks ? MIN(arena->blocks->size * 2, HUGE_PAGE - sizeof(*block)) :
				      FIRST_BLOCK;

	size = MAX(size, needed);
	block = pages_alloc(sizeof(*block) + size);
	if (!block)
		return false;
	block->older = arena->blocks;
	block->size = size;
	arena->blocks = block;
	arena->next = (u8 *)block->data;
	arena->left = size;
	return true;
}

void *arena_alloc(struct arena *arena, size_t size)
{
	void *memory;

	/* So that neither rounding nor the block's header can overflow. */
	if (size > SIZE_MAX / 4)
		return NULL;
	size = ROUND_UP(size, sizeof(u64));
	/* Even 0 bytes need a block, because NULL means failure. */
	if ((size > arena->left || !arena->blocks) && !add_block(arena, size))
		return NULL;
	memory = arena->next;
	arena->next += size;
	arena->left -= size;
	return memset(memory, 0, size);
}

void *arena_array(struct arena *arena, u64 count, size_t size)
{
	size_t total;

	return __builtin_mul_overflow(count, size, &total) ? NULL : arena_alloc(arena, total);
}

void *arena_copy(struct arena *arena, const void *data, size_t size)
{
	void *copy = arena_alloc(arena, size);

	return copy && size ? memcpy(copy, data, size) : copy;
}

char *arena_strndup(struct arena *arena, const char *string, size_t length)
{
	char *copy = arena_alloc(arena, length + 1);

	return copy && length ? memcpy(copy, string, length) : copy;
}

char *arena_strdup(struct arena *arena, const char *string)
{
	return arena_strndup(arena, string, strlen(string));
}

char *arena_vprintf(struct arena *arena, const char *format, va_list args)
{
	char *string, *copy;

	if (vasprintf(&string, format, args) < 0)
		return NULL;
	copy = arena_strdup(arena, string);
	free(string);
	return copy;
}

char *arena_printf(struct arena *arena, const char *format, ...)
{
	va_list args;
	char *string;

	va_start(args, format);
	string = arena_vprintf(arena, format, args);
	va_end(args);
	return string;
}

static void free_blocks(struct arena_block *block)
{
	while (block) {
		struct arena_block *older = block->older;

		free(block);
		block = older;
	}
}

void arena_reset(struct arena *arena)
{
	if (!arena->blocks)
		return;
	free_blocks(arena->blocks->older);
	arena->blocks->older = NULL;
	arena->next = (u8 *)arena->blocks->data;
	arena->left = arena->blocks->size;
}

void arena_free(struct arena *arena)
{
	free_blocks(arena->blocks);
	*arena = (struct arena){ 0 };
}
