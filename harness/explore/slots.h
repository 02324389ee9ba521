/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * The symbols of made-up code. It is a row of slots, and what is in each follows from the sketch's
 * seed. An address's name depends on no other slot, so a case need describe only those that it
 * uses.
 */
#ifndef PERFPROOF_HARNESS_EXPLORE_SLOTS_H
#define PERFPROOF_HARNESS_EXPLORE_SLOTS_H

#include "harness/explore/recorder.h"

enum { SLOT_SIZE = 0x100, NR_SLOTS = 32, SLOTS_SIZE = SLOT_SIZE * NR_SLOTS };

struct slotted_code {
	const char *name; /* with which its symbols begin */
	bool is_listed; /* in kallsyms, where a symbol has no size */
	bool may_be_mangled, has_sizes;
	bool is_exported; /* its global symbols are also dynamic ones */
	bool leaves_out_exported; /* this table has only the others */
	bool has_only_exported; /* the others are in no table that the subject gets */
};

/* An offset in the code, mostly at an edge of a function. */
u64 slots_choose_offset(const struct recorder *r, const struct slotted_code *code, u64 seed);
/* States the name of the present sample, which is at that offset, and adds its slot to @used. */
void slots_take_sample(struct recorder *r, const struct slotted_code *code, u64 offset, u64 *used);

/* The "symbol" statements of the @used slots, or their lines of kallsyms. @module may be NULL. */
void slots_print_symbols(const struct recorder *r, const struct slotted_code *code, u64 used,
			 u64 start, struct text *out);
void slots_print_lines(const struct recorder *r, const struct slotted_code *code, u64 used,
		       u64 start, const char *module, struct text *out);

#endif
