/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* Memory for large tables, which are read all over: in huge pages they fault and miss less. */
#ifndef PERFPROOF_BASE_PAGES_H
#define PERFPROOF_BASE_PAGES_H

#include "base/types.h"

enum { HUGE_PAGE = 2 << 20 };

/* As malloc() and calloc(), for any size. What they give is freed with free(). */
void *pages_alloc(size_t size);
void *pages_zeroed(size_t size);

#endif
