/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * What binutils says of a binary. A truth takes instructions, the names of PLT stubs and source
 * lines from there, since the library's own are under test.
 */
#ifndef PERFPROOF_SYNTH_IMPORT_BINUTILS_H
#define PERFPROOF_SYNTH_IMPORT_BINUTILS_H

#include "util/words.h"

struct listed_instruction {
	u64 address;
	const char *function; /* or a stub, such as "qsort@plt" */
	u64 start; /* of that */
	const char *target; /* the function that its operand is in, or NULL */
};

struct listed_symbol {
	u64 address, size;
	char type; /* nm's letter */
	const char *name; /* demangled */
};

/* Give it @path and @objdump. Every string lasts until it is freed, which it must be in any case.
 */
struct listing {
	const char *path, *objdump;
	ARRAY(struct listed_instruction) instructions;
	ARRAY(struct listed_symbol) symbols; /* by address; those that have a size */
	struct arena arena;
};

int listing_read_instructions(struct listing *listing, struct pp_error *error);
int listing_read_symbols(struct listing *listing, struct pp_error *error);
void listing_free(struct listing *listing);

/* What the program prints for @options, and then the binary's path. NULL if it fails. */
const char *listing_ask(struct listing *listing, const char *program, const char *options,
			struct pp_error *error);

#endif
