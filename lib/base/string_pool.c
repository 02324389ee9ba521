// SPDX-License-Identifier: LGPL-2.1-or-later
#include "base/string_pool.h"

#include <string.h>

#include "base/printable.h"

/* Whether @pooled is what make_printable() would make of @string. */
static bool same_when_printable(const void *pooled, const void *string)
{
	const char *a = pooled, *b = string;

	for (;;) {
		size_t span = printable_span(b);

		if (strncmp(a, b, span) != 0)
			return false;
		if (!b[span])
			return !a[span];
		if (a[span] != '?')
			return false;
		a += span + 1;
		b += span + 1;
	}
}

const char *string_pool_add(struct string_pool *pool, const char *string)
{
	u64 key = hash_bytes(0, string, strlen(string));
	char *copy = hash_find(&pool->hash, key, same_when_printable, string);

	if (copy)
		return copy;
	copy = arena_strdup(&pool->arena, string);
	if (!copy || !hash_add(&pool->hash, key, copy))
		return NULL;
	return make_printable(copy);
}

void string_pool_free(struct string_pool *pool)
{
	hash_free(&pool->hash);
	arena_free(&pool->arena);
}
