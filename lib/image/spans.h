/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * Ranges of addresses, which may overlap, and what each belongs to. A zeroed set is empty. It is
 * filled, then sorted, then asked. A false result means that memory has run out.
 */
#ifndef PERFPROOF_IMAGE_SPANS_H
#define PERFPROOF_IMAGE_SPANS_H

#include "base/array.h"

struct span {
	u64 start, end;
	u64 reach; /* the highest end up to here */
	void *owner;
};

struct spans {
	ARRAY(struct span) all;
};

/* Passes over a range that is empty or at 0, where the linker leaves the code that it dropped. */
bool spans_add(struct spans *spans, u64 start, u64 end, void *owner);
/* If it fails, the set is empty. */
bool spans_sort(struct spans *spans);
/* The owners of the spans that hold @address, one at a time, then NULL. *@next begins as 0. */
void *spans_next_owner(const struct spans *spans, u64 address, size_t *next);
void spans_free(struct spans *spans);

#endif
