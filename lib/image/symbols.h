/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * A table of names for addresses. A zeroed one is empty. It is filled, then sorted, then asked;
 * what returns a bool without saying otherwise is false when memory has run out.
 *
 * It chooses and demangles names only when asked, so while one thread calls symbols_find(), others
 * may call only symbols_recall() and symbols_overlap().
 */
#ifndef PERFPROOF_IMAGE_SYMBOLS_H
#define PERFPROOF_IMAGE_SYMBOLS_H

#include <stdatomic.h>

#include "base/arena.h"
#include "base/array.h"

/* Where nearly every 64-bit kernel is, and no process. */
#define UPPER_HALF BIT(63)

enum { FUNCTION_MODE = 0x80 };

enum binding { BINDING_WEAK, BINDING_LOCAL, BINDING_GLOBAL };

struct symbol {
	u64 start, end; /* a symbol without a size has the end of its section, until sorted */
	u64 reach; /* the highest end up to here */
	const char *name;
	u32 name_length; /* once it has been found */
	_Atomic u32 chosen; /* 1 + the index of the symbol that names @start, once that is known */
	u32 skipped; /* if this is only a later piece of a function: how far into it @start is */
	u8 binding;
	/* FUNCTION_MODE, and the mode bits of its address; 0 unless it is an ELF function. */
	u8 mode;
	bool has_size, demangled;
	bool is_label; /* it has no type, so it may only mark a place */
};

struct symbols {
	ARRAY(struct symbol) all;
	/* Their range is cut into parts of 2^@shift bytes. These say how many come before each. */
	u32 *before;
	size_t nr_parts;
	unsigned int shift;
	struct arena arena;
};

/* A @size of 0 means "up to the next symbol", but not beyond @limit. @name must last. */
bool symbols_add(struct symbols *symbols, u64 start, u64 size, u64 limit, enum binding binding,
		 const char *name);
/* After adding, and before finding. */
bool symbols_sort(struct symbols *symbols);

/* Of several names for an address, the one that perf would choose. NULL if there is none. */
const struct symbol *symbols_find(struct symbols *symbols, u64 address);
/* The same, if it can be told without changing the table; else false. */
bool symbols_recall(const struct symbols *symbols, u64 address, const struct symbol **found);
/* Whether any covers an address from @start up to @end. */
bool symbols_overlap(const struct symbols *symbols, u64 start, u64 end);
/* Goes through them all; the name is as it was added. */
const struct symbol *symbols_named(const struct symbols *symbols, const char *name);
void symbols_free(struct symbols *symbols);

#endif
