/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * How far a direct branch of A64, A32 or T32 goes, in bytes from its own address. Each function is
 * named for the immediate field in the Arm Architecture Reference Manual, and does not check that
 * the opcode has that field.
 */
#ifndef PERFPROOF_ARCH_ARM_BRANCH_H
#define PERFPROOF_ARCH_ARM_BRANCH_H

#include "base/types.h"

static inline s64 a64_imm26(u32 opcode)
{
	return sign_extend(opcode, 26) * 4;
}

static inline s64 a64_imm19(u32 opcode)
{
	return sign_extend(opcode >> 5, 19) * 4;
}

static inline s64 a64_imm14(u32 opcode)
{
	return sign_extend(opcode >> 5, 14) * 4;
}

static inline s64 a64_imm9(u32 opcode)
{
	return sign_extend(opcode >> 5, 9) * 4;
}

/* A branch counts from the pc, which reads as so much more than the instruction's address. */
enum { A32_PC_AHEAD = 8, T32_PC_AHEAD = 4 };

static inline s64 a32_imm24(u32 opcode)
{
	return A32_PC_AHEAD + sign_extend(opcode, 24) * 4;
}

static inline s64 a32_imm24_and_half(u32 opcode)
{
	return a32_imm24(opcode) + (s64)bit_field(opcode, 24, 1) * 2;
}

static inline s64 t16_imm8(u32 opcode)
{
	return T32_PC_AHEAD + sign_extend(opcode, 8) * 2;
}

static inline s64 t16_imm11(u32 opcode)
{
	return T32_PC_AHEAD + sign_extend(opcode, 11) * 2;
}

static inline s64 t16_forward(u32 opcode)
{
	return T32_PC_AHEAD + (s64)(bit_field(opcode, 9, 1) << 6 | bit_field(opcode, 3, 5) << 1);
}

/* S:J2:J1:imm6:imm11. The first halfword of a wide instruction is bits 31:16 of its opcode. */
static inline s64 t32_imm20(u32 opcode)
{
	u64 halfwords = bit_field(opcode, 26, 1) << 19 | bit_field(opcode, 11, 1) << 18 |
			bit_field(opcode, 13, 1) << 17 | bit_field(opcode, 16, 6) << 11 |
			bit_field(opcode, 0, 11);

	return T32_PC_AHEAD + sign_extend(halfwords, 20) * 2;
}

/* S:I1:I2:imm10:imm11, where each I is set if its J equals S. */
static inline s64 t32_imm24(u32 opcode)
{
	u64 sign = bit_field(opcode, 26, 1);
	u64 i1 = bit_field(opcode, 13, 1) == sign, i2 = bit_field(opcode, 11, 1) == sign;
	u64 halfwords = sign << 23 | i1 << 22 | i2 << 21 | bit_field(opcode, 16, 10) << 11 |
			bit_field(opcode, 0, 11);

	return T32_PC_AHEAD + sign_extend(halfwords, 24) * 2;
}

#endif
