/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* What kind of instruction an A64 opcode is. The truth of a trace rests on this, not on a decoder.
 */
#ifndef PERFPROOF_SYNTH_A64_H
#define PERFPROOF_SYNTH_A64_H

#include "base/types.h"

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
	static const enum a64_kind indirect[] = { A64_INDIRECT_JUMP, A64_INDIRECT_CALL, A64_RETURN,
						  A64_OTHER };

	if ((opcode & 0x7c000000) == 0x14000000)
		return opcode >> 31 ? A64_CALL : A64_JUMP;
	if ((opcode & 0x7c000000) == 0x34000000 || opcode >> 24 == 0x54)
		return A64_CONDITIONAL;
	if ((opcode & 0xfe9f0000) == 0xd61f0000)
		return indirect[opcode >> 21 & 3];
	if ((opcode & 0xfffff0ff) == 0xd50330df)
		return A64_ISB;
	return (opcode & 0xffe0001f) == 0xd4000001 ? A64_SVC : A64_OTHER;
}

/* Of a direct branch. */
static inline u64 a64_target(u32 opcode, u64 address)
{
	unsigned int width = (opcode & 0x7e000000) == 0x36000000 ? 14 : 19;

	if (a64_kind(opcode) != A64_CONDITIONAL)
		return address + (u64)(sign_extend(opcode, 26) * 4);
	return address + (u64)(sign_extend(opcode >> 5, width) * 4);
}

#endif
