/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The DWARF stack machine, for the rules of PLTs, signal frames and realigned stacks. */
#ifndef PERFPROOF_UNWIND_EXPRESSION_H
#define PERFPROOF_UNWIND_EXPRESSION_H

#include "unwind/engine.h"

enum evaluation { VALUE_FOUND, VALUE_UNKNOWN, VALUE_BEYOND_DUMP };

enum evaluation evaluate_expression(const struct expression *expression,
				    const struct register_file *registers, const struct dump *dump,
				    u64 cfa, u64 *value);

#endif
