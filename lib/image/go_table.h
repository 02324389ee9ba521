/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * The table with which Go's runtime walks its own stacks (.gopclntab). Every Go program has it,
 * also one that was linked without DWARF, and so has no call frame information at all. It gives the
 * size of the frame at each instruction, and marks the functions that change stacks.
 *
 * It is read in the formats of Go 1.18 and later, and only where a call pushes its return address.
 * The file's bytes are not trusted: a damaged table gives no rule.
 */
#ifndef PERFPROOF_IMAGE_GO_TABLE_H
#define PERFPROOF_IMAGE_GO_TABLE_H

#include "image/elf_file.h"

/* A zeroed one has no functions. */
struct go_table {
	const struct arch *arch;
	struct byte_format format;
	u64 text; /* the address from which the functions are counted */
	u64 nr_functions;
	unsigned int flags_offset; /* in a function's record */
	struct bytes names, values, functions;
};

/* This calls libelf; go_table_rule() does not. */
void go_table_open(struct go_table *table, const struct elf_file *binary);

enum go_answer {
	GO_NOT_LISTED, /* it is not Go code */
	GO_RULE,
	GO_NO_RULE, /* its caller is on another stack, or the table is damaged */
};

enum go_answer go_table_rule(const struct go_table *table, u64 address, struct rule *rule);

#endif
