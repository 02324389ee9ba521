/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * What kind of instruction an A64 opcode is. The truth of a trace rests on this, so it shares no
 * encoding with the decoders that are judged by it.
 */
#ifndef PERFPROOF_SYNTH_A64_H
#define PERFPROOF_SYNTH_A64_H

#include "base/bit_pattern.h"

#define A64_B BIT_PATTERN(0xfc000000, 0x14000000)
#define A64_BL BIT_PATTERN(0xfc000000, 0x94000000)
#define A64_B_IF BIT_PATTERN(0xff000000, 0x54000000)
#define A64_CBZ_OR_CBNZ BIT_PATTERN(0x7e000000, 0x34000000)
#define A64_TBZ_OR_TBNZ BIT_PATTERN(0x7e000000, 0x36000000)
/* These three, with or without pointer authentication. */
#define A64_BR BIT_PATTERN(0xfeff0000, 0xd61f0000)
#define A64_BLR BIT_PATTERN(0xfeff0000, 0xd63f0000)
#define A64_RET BIT_PATTERN(0xfeff0000, 0xd65f0000)
#define A64_ANY_ISB BIT_PATTERN(0xfffff0ff, 0xd50330df)
#define A64_ANY_SVC BIT_PATTERN(0xffe0001f, 0xd4000001)

enum { A64_SIZE = 4 }; /* of every instruction */

enum a64_kind {
	A64_OTHER,
	A64_JUMP,
	A64_CONDITIONAL,
	A64_CALL,
	A64_INDIRECT_JUMP,
	A64_INDIRECT_CALL,
	A64_RETURN,
	A64_ISB,
	A64_SVC,
};

static inline enum a64_kind a64_kind(u32 opcode)
{
	if (fits_pattern(opcode, A64_B))
		return A64_JUMP;
	if (fits_pattern(opcode, A64_BL))
		return A64_CALL;
	if (fits_pattern(opcode, A64_B_IF) || fits_pattern(opcode, A64_CBZ_OR_CBNZ) ||
	    fits_pattern(opcode, A64_TBZ_OR_TBNZ))
		return A64_CONDITIONAL;
	if (fits_pattern(opcode, A64_BR))
		return A64_INDIRECT_JUMP;
	if (fits_pattern(opcode, A64_BLR))
		return A64_INDIRECT_CALL;
	if (fits_pattern(opcode, A64_RET))
		return A64_RETURN;
	if (fits_pattern(opcode, A64_ANY_ISB))
		return A64_ISB;
	return fits_pattern(opcode, A64_ANY_SVC) ? A64_SVC : A64_OTHER;
}

static inline bool a64_is_branch(enum a64_kind kind)
{
	return kind >= A64_JUMP && kind <= A64_RETURN;
}

static inline bool a64_is_indirect(enum a64_kind kind)
{
	return kind >= A64_INDIRECT_JUMP && kind <= A64_RETURN;
}

/* Of a direct branch. Its distance counts instructions: imm26, or from bit 5 imm14 or imm19. */
static inline u64 a64_target(u32 opcode, u64 address)
{
	unsigned int width = fits_pattern(opcode, A64_TBZ_OR_TBNZ) ? 14 : 19;

	if (a64_kind(opcode) != A64_CONDITIONAL)
		return address + (u64)(sign_extend(opcode, 26) * A64_SIZE);
	return address + (u64)(sign_extend(opcode >> 5, width) * A64_SIZE);
}

#endif
