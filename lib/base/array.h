/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * Growing arrays. A zeroed one is empty. Not thread-safe.
 *
 * Adding an element may move them all, so a pointer to one lasts only until the next is added. The
 * macros evaluate the array, but not the value, more than once.
 */
#ifndef PERFPROOF_BASE_ARRAY_H
#define PERFPROOF_BASE_ARRAY_H

#include <stdlib.h>

#include "base/types.h"

#define ARRAY(type)                 \
	struct {                    \
		type *at;           \
		size_t count, room; \
	}

/* Makes room for element number @count. @at points to the array's pointer. */
bool array_grow(void *at, size_t *room, size_t count, size_t size);

#define array_has_room(a) \
	((a)->count < (a)->room || array_grow(&(a)->at, &(a)->room, (a)->count, sizeof(*(a)->at)))

/* Appends a copy of the value. False when memory has run out. */
#define array_add(a, ...) (array_has_room(a) && ((a)->at[(a)->count] = (__VA_ARGS__), ++(a)->count))
/* Appends an element for the caller to fill in. NULL when memory has run out. */
#define array_extend(a) (array_has_room(a) ? &(a)->at[(a)->count++] : NULL)

#define array_for_each(item, a) \
	for (__auto_type item = (a)->at; item && item < (a)->at + (a)->count; item++)

#define array_sort(a, compare) \
	((a)->count ? qsort((a)->at, (a)->count, sizeof(*(a)->at), compare) : (void)0)

#define array_free(a) (free((a)->at), (a)->at = NULL, (a)->count = (a)->room = 0)

/*
 * For elements that begin with a u64 and are sorted by it: how many begin with at most @key. The
 * element before that index is the one that may hold the address @key.
 */
size_t count_up_to(const void *elements, size_t count, size_t size, u64 key);
#define array_count_up_to(a, key) count_up_to((a)->at, (a)->count, sizeof(*(a)->at), key)

/* Sorts such elements, keeping equal ones in their order. False when memory has run out. */
bool sort_by_key(void *elements, size_t count, size_t size);
#define array_sort_by_key(a) sort_by_key((a)->at, (a)->count, sizeof(*(a)->at))

#endif
