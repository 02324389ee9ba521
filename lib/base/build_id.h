/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The GNU build id of an ELF file. perf keeps at most its first 20 bytes. */
#ifndef PERFPROOF_BASE_BUILD_ID_H
#define PERFPROOF_BASE_BUILD_ID_H

#include <string.h>

#include "base/types.h"

enum { BUILD_ID_MAX = 20 };

struct build_id {
	u8 size; /* 0 if there is none */
	u8 data[BUILD_ID_MAX]; /* padded with zeros */
};

static inline struct build_id build_id_from(const void *data, size_t size)
{
	struct build_id id = { .size = (u8)MIN(size, BUILD_ID_MAX) };

	if (id.size)
		memcpy(id.data, data, id.size);
	return id;
}

/* Sizes are not compared: before 5.11 perf stored a shorter id as 20 bytes. */
static inline bool build_id_equal(const struct build_id *a, const struct build_id *b)
{
	return memcmp(a->data, b->data, BUILD_ID_MAX) == 0;
}

static inline struct bytes build_id_bytes(const struct build_id *id)
{
	return (struct bytes){ .data = id->data, .size = id->size };
}

#endif
