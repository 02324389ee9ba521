/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * The DWARF stack machine, for the rules of PLTs, signal frames and realigned stacks.
 *
 * Expressions come from files that are not trusted. Memory is only the sample's stack dump, and the
 * depth of the stack and the number of steps are bounded. Nothing is allocated.
 */
#ifndef PERFPROOF_UNWIND_EXPRESSION_H
#define PERFPROOF_UNWIND_EXPRESSION_H

#include "unwind/engine.h"

enum evaluation {
	VALUE_FOUND,
	VALUE_UNKNOWN, /* the expression is malformed, or needs what the sample does not have */
	VALUE_BEYOND_DUMP, /* a larger stack dump might have given it */
};

enum evaluation evaluate_expression(const struct expression *expression,
				    const struct register_file *registers, const struct dump *dump,
				    u64 cfa, u64 *value);

#endif
