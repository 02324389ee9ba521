/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * One copy of each string, so that equal strings have equal addresses. The copies are made
 * printable (printable.h), and last until the pool is freed. A zeroed pool is empty. Not
 * thread-safe.
 */
#ifndef PERFPROOF_BASE_STRING_POOL_H
#define PERFPROOF_BASE_STRING_POOL_H

#include "base/hash.h"

struct string_pool {
	struct hash hash;
	struct arena arena;
};

/* NULL when memory has run out. */
const char *string_pool_add(struct string_pool *pool, const char *string);
void string_pool_free(struct string_pool *pool);

#endif
