/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * The functions that a JIT compiler listed, made into symbols that do not overlap.
 *
 * A compiler reuses the memory of code that it has dropped. Its list has no times, but it only ever
 * grows, so of the entries that cover an address the last is what was there in the end. What is
 * left of an earlier one keeps its name and its offsets.
 */
#ifndef PERFPROOF_IMAGE_JIT_CODE_H
#define PERFPROOF_IMAGE_JIT_CODE_H

#include "image/symbols.h"

struct jit_function {
	u64 start, end;
	const char *name;
	size_t order; /* in the list */
};

/* A zeroed one is empty. */
struct jit_code {
	ARRAY(struct jit_function) functions;
	size_t nr_replaced; /* how many began where there was already one of another name */
};

/* Both give false when memory has run out. @name must last as long as the symbols. */
bool jit_code_add(struct jit_code *code, u64 start, u64 size, const char *name);
/* Fills and sorts @symbols, and sets the count. */
bool jit_code_to_symbols(struct jit_code *code, struct symbols *symbols);
void jit_code_free(struct jit_code *code);

#endif
