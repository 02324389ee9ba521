// SPDX-License-Identifier: LGPL-2.1-or-later
#include "base/pages.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

void *pages_alloc(size_t size)
{
	void *memory;

	if (size < HUGE_PAGE)
		return malloc(size);
	if (posix_memalign(&memory, HUGE_PAGE, size))
		return NULL;
	madvise(memory, size, MADV_HUGEPAGE);
	return memory;
}

void *pages_zeroed(size_t size)
{
	void *memory = size < HUGE_PAGE ? calloc(1, size) : pages_alloc(size);

	return memory && size >= HUGE_PAGE ? memset(memory, 0, size) : memory;
}
