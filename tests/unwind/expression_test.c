// SPDX-License-Identifier: GPL-2.0
/* The DWARF stack machine. The expected values are worked out from DWARF 5, section 2.5.1. */
#include "unwind/expression.h"

#include <dwarf.h>

#include "tests/unit.h"

enum { LONGEST = 8, UNKNOWN = 0xbad, BEYOND = 0xfa2 };

#define OP(name, ...)                                 \
	{                                             \
		__VA_ARGS__ + 0, .code = DW_OP_##name \
	}
#define N(value) OP(consts, (u64)(value))
#define VALUE(word_size, ...) value_of(word_size, (struct operation[LONGEST]){ __VA_ARGS__ })

/* Each operation counts as three bytes long, as a branch is. */
static s64 value_of(u8 word_size, const struct operation *operations)
{
	static const u8 stack[] = { 1, 2, 3, 4, 5, 6, 7, 8 };
	const struct dump dump = { 0x1000,
				   { stack, sizeof(stack) },
				   { .big_endian = true, .word_size = word_size } };
	struct expression *e = must(calloc(1, sizeof(*e) + LONGEST * sizeof(*operations)));
	const struct register_file registers = { BIT(3), { [3] = 0x1000 } };
	enum evaluation result;
	u64 value = 0;

	for (; e->count < LONGEST && operations[e->count].code; e->count++) {
		e->operations[e->count] = operations[e->count];
		e->operations[e->count].offset = 3 * (u32)e->count;
	}
	result = evaluate_expression(e, &registers, &dump, 0x2000, &value);
	free(e);
	return result == VALUE_FOUND ? (s64)value : result == VALUE_UNKNOWN ? UNKNOWN : BEYOND;
}

TEST(two_operands)
{
	static const s64 rows[][4] = {
		{ DW_OP_and, 12, 10, 8 },    { DW_OP_or, 12, 10, 14 },
		{ DW_OP_xor, 12, 10, 6 },    { DW_OP_plus, 12, 10, 22 },
		{ DW_OP_minus, 10, 12, -2 }, { DW_OP_mul, 12, -3, -36 },
		{ DW_OP_div, -13, 4, -3 },   { DW_OP_div, 1, 0, UNKNOWN },
		{ DW_OP_mod, 13, 4, 1 },     { DW_OP_shl, 3, 2, 12 },
		{ DW_OP_shl, 3, 64, 0 },     { DW_OP_shr, -1, 60, 15 },
		{ DW_OP_shra, -16, 2, -4 },  { DW_OP_eq, 2, 2, 1 },
		{ DW_OP_ne, 2, 2, 0 },	     { DW_OP_lt, -1, 0, 1 },
		{ DW_OP_lt, 2, 2, 0 },	     { DW_OP_le, 2, 2, 1 },
		{ DW_OP_gt, -1, 0, 0 },	     { DW_OP_gt, 2, 2, 0 },
		{ DW_OP_ge, 2, 2, 1 },
	};

	for (size_t i = 0; i < ARRAY_SIZE(rows); i++)
		EXPECT_EQ(rows[i][3],
			  VALUE(8, N(rows[i][1]), N(rows[i][2]), { .code = rows[i][0] }));
}

TEST(one_operand_and_the_stack)
{
	EXPECT_EQ(-6, VALUE(8, N(5), OP(not )));
	EXPECT_EQ(-5, VALUE(8, N(5), OP(neg)));
	EXPECT_EQ(5, VALUE(8, N(-5), OP(abs)));
	EXPECT_EQ(12, VALUE(8, OP(lit5), OP(plus_uconst, 7), OP(nop)));
	EXPECT_EQ(25, VALUE(8, N(5), OP(dup), OP(mul)));
	EXPECT_EQ(1, VALUE(8, N(1), N(2), OP(drop)));
	EXPECT_EQ(1, VALUE(8, N(1), N(2), OP(over)));
	EXPECT_EQ(1, VALUE(8, N(1), N(2), N(3), OP(pick, 2)));
	EXPECT_EQ(4, VALUE(8, N(1), N(5), OP(swap), OP(minus)));
	EXPECT_EQ(2, VALUE(8, N(1), N(2), N(3), OP(rot)));
	EXPECT_EQ(3, VALUE(8, N(1), N(2), N(3), OP(rot), OP(drop), OP(drop)));
	EXPECT_EQ(UNKNOWN, VALUE(8, N(1), OP(plus)));
}

TEST(a_32_bit_target_wraps)
{
	EXPECT_EQ(0xffffffff, VALUE(4, N(0), N(1), OP(minus)));
	EXPECT_EQ(1, VALUE(4, N(0xffffffff), N(0), OP(lt)));
}

TEST(registers_and_memory)
{
	EXPECT_EQ(0x2000, VALUE(8, OP(call_frame_cfa)));
	EXPECT_EQ(0x0102030405060708, VALUE(8, OP(bregx, 3), OP(deref)));
	EXPECT_EQ(0x05060708, VALUE(4, OP(bregx, 3, 4), OP(deref)));
	EXPECT_EQ(0x0102, VALUE(8, OP(bregx, 3), OP(deref_size, 2)));
	EXPECT_EQ(BEYOND, VALUE(8, OP(bregx, 3, 4), OP(deref)));
	EXPECT_EQ(UNKNOWN, VALUE(8, OP(bregx, 4)));
}

TEST(branches)
{
	EXPECT_EQ(1, VALUE(8, N(1), OP(skip, 3), N(2)));
	EXPECT_EQ(1, VALUE(8, N(1), N(9), OP(bra, 3), N(2)));
	EXPECT_EQ(2, VALUE(8, N(1), N(0), OP(bra, 3), N(2)));
	EXPECT_EQ(UNKNOWN, VALUE(8, N(1), OP(skip, (u64)-3)));
}

TEST_HARNESS_MAIN
