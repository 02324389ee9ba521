// SPDX-License-Identifier: LGPL-2.1-or-later
#include "unwind/expression.h"

#include <dwarf.h>

enum { DEEPEST_STACK = 32, MOST_STEPS = 1000 };

struct stack {
	u64 at[DEEPEST_STACK];
	size_t depth;
	unsigned int bits; /* of the target's addresses */
	bool broken; /* it overflowed, ran empty, or met an operation that cannot be done */
};

static void push(struct stack *s, u64 value)
{
	if (s->depth == DEEPEST_STACK)
		s->broken = true;
	else
		s->at[s->depth++] = s->bits == 32 ? (u32)value : value;
}

static u64 peek(struct stack *s, u64 below_top)
{
	s->broken |= below_top >= s->depth;
	return s->broken ? 0 : s->at[s->depth - 1 - below_top];
}

static u64 pop(struct stack *s)
{
	u64 value = peek(s, 0);

	s->depth -= !s->broken;
	return value;
}

static u64 combine(struct stack *s, u8 code, u64 a, u64 b)
{
	s64 x = sign_extend(a, s->bits), y = sign_extend(b, s->bits);

	switch (code) {
	case DW_OP_and:
		return a & b;
	case DW_OP_or:
		return a | b;
	case DW_OP_xor:
		return a ^ b;
	case DW_OP_plus:
		return a + b;
	case DW_OP_minus:
		return a - b;
	case DW_OP_mul:
		return a * b;
	case DW_OP_shl:
		return b < 64 ? a << b : 0;
	case DW_OP_shr:
		return b < 64 ? a >> b : 0;
	case DW_OP_shra:
		return (u64)(x >> MIN(b, 63));
	case DW_OP_eq:
		return x == y;
	case DW_OP_ne:
		return x != y;
	case DW_OP_lt:
		return x < y;
	case DW_OP_le:
		return x <= y;
	case DW_OP_gt:
		return x > y;
	case DW_OP_ge:
		return x >= y;
	case DW_OP_div:
	case DW_OP_mod:
		/* Call frame information has no use for other divisors, and 0 and -1 can trap. */
		if (y > 0)
			return code == DW_OP_div ? (u64)(x / y) : a % b;
		break;
	default:
		break;
	}
	s->broken = true;
	return 0;
}

/* The operations that touch only the stack. */
static void calculate(struct stack *s, const struct operation *op)
{
	u64 top, second, third;

	switch (op->code) {
	case DW_OP_lit0 ... DW_OP_lit31:
		push(s, op->code - DW_OP_lit0);
		return;
	case DW_OP_const1u ... DW_OP_consts:
		push(s, op->first);
		return;
	case DW_OP_dup:
	case DW_OP_over:
	case DW_OP_pick:
		push(s, peek(s, op->code == DW_OP_pick ? op->first : op->code == DW_OP_over));
		return;
	case DW_OP_nop:
		return;
	default:
		break;
	}
	top = pop(s);
	switch (op->code) {
	case DW_OP_drop:
		return;
	case DW_OP_plus_uconst:
		push(s, top + op->first);
		return;
	case DW_OP_not:
		push(s, ~top);
		return;
	case DW_OP_neg:
	case DW_OP_abs:
		push(s, op->code == DW_OP_neg || sign_extend(top, s->bits) < 0 ? -top : top);
		return;
	case DW_OP_swap:
		second = pop(s);
		push(s, top);
		push(s, second);
		return;
	case DW_OP_rot:
		second = pop(s);
		third = pop(s);
		push(s, top);
		push(s, third);
		push(s, second);
		return;
	default:
		second = pop(s);
		push(s, combine(s, op->code, second, top));
	}
}

/* The index of the operation that a branch leads to; the count, if it leaves the expression. */
static size_t branch_target(const struct expression *e, const struct operation *op)
{
	enum { BRANCH_SIZE = 3 }; /* the distance counts from its end */
	u32 offset = op->offset + BRANCH_SIZE + (u32)(s16)op->first;
	size_t i = 0;

	while (i < e->count && e->operations[i].offset != offset)
		i++;
	return i;
}

enum evaluation evaluate_expression(const struct expression *e,
				    const struct register_file *registers, const struct dump *dump,
				    u64 cfa, u64 *value)
{
	struct stack s = { .bits = dump->format.word_size == 4 ? 32 : 64 };
	size_t next = 0;

	for (unsigned int steps = 0; next < e->count && !s.broken; steps++) {
		const struct operation *op = &e->operations[next++];
		u64 size = op->code == DW_OP_deref ? dump->format.word_size : op->first;

		if (steps == MOST_STEPS)
			return VALUE_UNKNOWN;
		if (op->code == DW_OP_call_frame_cfa) {
			push(&s, cfa);
		} else if (op->code == DW_OP_bregx) {
			if (!register_known(registers, (unsigned int)op->first))
				return VALUE_UNKNOWN;
			push(&s, registers->value[op->first] + op->second);
		} else if (op->code == DW_OP_deref || op->code == DW_OP_deref_size) {
			if (size > sizeof(u64) || __builtin_popcountll(size) != 1)
				return VALUE_UNKNOWN;
			if (!dump_read(dump, pop(&s), (unsigned int)size, value))
				return VALUE_BEYOND_DUMP;
			push(&s, *value);
		} else if (op->code == DW_OP_skip || op->code == DW_OP_bra) {
			if (op->code == DW_OP_skip || pop(&s))
				next = branch_target(e, op);
		} else {
			calculate(&s, op);
		}
	}
	*value = pop(&s);
	return s.broken ? VALUE_UNKNOWN : VALUE_FOUND;
}
