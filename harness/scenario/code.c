// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/scenario/code.h"

#include "util/chance.h"

enum { FARTHEST_FORWARD = 12, IMMEDIATE_BITS = 8 };

/*
 * Each kind with its offset or immediate cleared: add, b, b.ne, bl, br x1, blr x1, ret, svc, eret;
 * and the same in the other two sets. A wide T32 instruction has its first halfword on top.
 */
static const u32 opcodes[][NR_CODE_KINDS] = {
	[CODE_A64] = { [CODE_PLAIN] = 0x91000000,
		       [CODE_JUMP] = 0x14000000,
		       [CODE_CONDITIONAL] = 0x54000001,
		       [CODE_CALL] = 0x94000000,
		       [CODE_INDIRECT_JUMP] = 0xd61f0020,
		       [CODE_INDIRECT_CALL] = 0xd63f0020,
		       [CODE_RETURN] = 0xd65f03c0,
		       [CODE_SYSTEM_CALL] = 0xd4000001,
		       [CODE_EXCEPTION_RETURN] = 0xd69f03e0 },
	[CODE_A32] = { [CODE_PLAIN] = 0xe2800000,
		       [CODE_JUMP] = 0xea000000,
		       [CODE_CONDITIONAL] = 0x1a000000,
		       [CODE_CALL] = 0xeb000000,
		       [CODE_INDIRECT_JUMP] = 0xe12fff11,
		       [CODE_INDIRECT_CALL] = 0xe12fff31,
		       [CODE_RETURN] = 0xe12fff1e,
		       [CODE_SYSTEM_CALL] = 0xef000000,
		       [CODE_EXCEPTION_RETURN] = 0xe2800000 },
	[CODE_T32] = { [CODE_PLAIN] = 0x3000,
		       [CODE_JUMP] = 0xe000,
		       [CODE_CONDITIONAL] = 0xf0408000,
		       [CODE_CALL] = 0xf000f800,
		       [CODE_INDIRECT_JUMP] = 0x4708,
		       [CODE_INDIRECT_CALL] = 0x4788,
		       [CODE_RETURN] = 0x4770,
		       [CODE_SYSTEM_CALL] = 0xdf00,
		       [CODE_EXCEPTION_RETURN] = 0x3000 },
};

static enum code_kind choose_kind(unsigned int place, u64 seed)
{
	enum { BRANCH_ONE_IN = 3 };
	static const enum code_kind branches[] = {
		CODE_JUMP,   CODE_CONDITIONAL, CODE_CONDITIONAL,   CODE_CONDITIONAL,   CODE_CALL,
		CODE_RETURN, CODE_RETURN,      CODE_INDIRECT_JUMP, CODE_INDIRECT_CALL,
	};
	static const enum code_kind tails[NR_CODE_INSTRUCTIONS] = {
		[CODE_DISPATCH] = CODE_INDIRECT_JUMP,
		[CODE_SYSTEM_CALL_TAIL + 1] = CODE_SYSTEM_CALL,
		[CODE_PLAIN_TAIL + 1] = CODE_INDIRECT_JUMP,
		[CODE_RETURN_TAIL + 1] = CODE_EXCEPTION_RETURN,
	};

	if (place >= CODE_DISPATCH)
		return tails[place];
	if (!chance_one_in(seed, "branch", BRANCH_ONE_IN))
		return CODE_PLAIN;
	return chance_of(seed, "kind", branches);
}

static unsigned int choose_target(enum code_kind kind, unsigned int place, u64 seed)
{
	if (kind == CODE_CONDITIONAL)
		return chance_below(seed, "target", CODE_DISPATCH);
	return MIN(place + 2 + chance_below(seed, "target", FARTHEST_FORWARD), CODE_DISPATCH);
}

static u32 plain_opcode(enum code_set set, u64 seed)
{
	enum { A64_IMMEDIATE_SHIFT = 10 };
	/* adds, ldrd and add.w: a narrow one, the lowest prefix of a wide one, and another. */
	static const u32 thumb[] = { 0x3000, 0xe9d02300, 0xf1000000 };
	const u32 immediate = chance_below(seed, "immediate", BIT(IMMEDIATE_BITS));

	if (set == CODE_T32)
		return chance_of(seed, "width", thumb) | immediate;
	if (set == CODE_A64)
		return opcodes[set][CODE_PLAIN] | immediate << A64_IMMEDIATE_SHIFT;
	return opcodes[set][CODE_PLAIN] | immediate;
}

/* No distance here needs more than the lowest field; a step back also fills those above it. */
static u32 thumb_offset(enum code_kind kind, s64 distance)
{
	enum { PC_AHEAD = 4, LOW_BITS = 11, SIGN_BITS_OF_CONDITIONAL = 0x043f2800 };
	const u32 low = (u32)bit_field((u64)(distance - PC_AHEAD), 1, LOW_BITS);

	return kind == CODE_CONDITIONAL && distance < PC_AHEAD ? low | SIGN_BITS_OF_CONDITIONAL :
								 low;
}

/* The bits that say how far a direct branch leads. */
static u32 offset_bits(enum code_set set, enum code_kind kind, s64 distance)
{
	enum { A32_PC_AHEAD = 8, A32_BITS = 24, A64_BITS = 26, WORD_SHIFT = 2 };
	enum { A64_CONDITIONAL_BITS = 19, A64_CONDITIONAL_SHIFT = 5 };

	if (set == CODE_T32)
		return thumb_offset(kind, distance);
	if (set == CODE_A32)
		return (u32)bit_field((u64)(distance - A32_PC_AHEAD), WORD_SHIFT, A32_BITS);
	if (kind != CODE_CONDITIONAL)
		return (u32)bit_field((u64)distance, WORD_SHIFT, A64_BITS);
	return (u32)bit_field((u64)distance, WORD_SHIFT, A64_CONDITIONAL_BITS)
	       << A64_CONDITIONAL_SHIFT;
}

static void store(struct code_instruction *instruction, enum code_set set, u32 opcode)
{
	enum { HALFWORD_BITS = 16 };

	if (set == CODE_T32 && instruction->size == sizeof(u32))
		opcode = opcode >> HALFWORD_BITS | opcode << HALFWORD_BITS;
	for (unsigned int i = 0; i < instruction->size; i++)
		instruction->bytes[i] = (u8)(opcode >> 8 * i);
}

void code_make(struct made_code *code, u64 start, u64 seed)
{
	u32 chosen[NR_CODE_INSTRUCTIONS];

	for (unsigned int place = 0; place < NR_CODE_INSTRUCTIONS; place++) {
		const u64 own = chance_nth(seed, place);
		struct code_instruction *i = &code->at[place];

		i->kind = choose_kind(place, own);
		i->target = choose_target(i->kind, place, own);
		chosen[place] = i->kind == CODE_PLAIN ? plain_opcode(code->set, own) :
							opcodes[code->set][i->kind];
		i->size = chosen[place] > UINT16_MAX ? sizeof(u32) : sizeof(u16);
		i->address = start;
		start += i->size;
	}
	for (unsigned int place = 0; place < NR_CODE_INSTRUCTIONS; place++) {
		struct code_instruction *i = &code->at[place];
		const s64 distance = (s64)(code->at[i->target].address - i->address);

		if (i->kind == CODE_JUMP || i->kind == CODE_CONDITIONAL || i->kind == CODE_CALL)
			chosen[place] |= offset_bits(code->set, i->kind, distance);
		store(i, code->set, chosen[place]);
	}
}
