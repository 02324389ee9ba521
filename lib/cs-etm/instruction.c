// SPDX-License-Identifier: LGPL-2.1-or-later
/*
 * The encodings are those of the Arm Architecture Reference Manual for A-profile, in its chapters
 * on A64 (C4), T32 (F3) and A32 (F4). In each table the first row that fits decides.
 */
#include "cs-etm/instruction.h"

#include "arch/arm_branch.h"
#include "base/cursor.h"

struct encoding {
	u32 mask, value;
	enum instruction_kind kind;
	u16 role; /* TRACE_CALL, TRACE_RETURN and TRACE_INTERRUPT */
	bool is_conditional, exchanges;
	s64 (*displacement)(u32 opcode);
};

/* A row's kind and role. */
#define ORDINARY .kind = INSTRUCTION_ORDINARY
#define WAIT .kind = INSTRUCTION_WAIT
#define BARRIER .kind = INSTRUCTION_BARRIER
#define JUMP(how) .kind = INSTRUCTION_DIRECT, .displacement = (how)
#define JUMP_IF(how) JUMP(how), .is_conditional = true
#define CALL(how) JUMP(how), .role = TRACE_CALL
#define INDIRECT_JUMP .kind = INSTRUCTION_INDIRECT
#define INDIRECT_CALL INDIRECT_JUMP, .role = TRACE_CALL
#define RETURN INDIRECT_JUMP, .role = TRACE_RETURN
#define EXCEPTION_RETURN INDIRECT_JUMP, .role = TRACE_RETURN | TRACE_INTERRUPT

/* The masks of the branches to a register leave out the bits that choose authentication. */
static const struct encoding a64[] = {
	{ .mask = 0x08000000, .value = 0x08000000, ORDINARY }, /* loads, stores, registers, SIMD */
	{ .mask = 0x04000000, .value = 0x00000000, ORDINARY }, /* immediates */
	{ .mask = 0xfc000000, .value = 0x14000000, JUMP(a64_imm26) }, /* B */
	{ .mask = 0xfc000000, .value = 0x94000000, CALL(a64_imm26) }, /* BL */
	{ .mask = 0xff000000, .value = 0x54000000, JUMP_IF(a64_imm19) }, /* B.cond, BC.cond */
	{ .mask = 0x7e000000, .value = 0x34000000, JUMP_IF(a64_imm19) }, /* CBZ, CBNZ */
	{ .mask = 0x7e000000, .value = 0x36000000, JUMP_IF(a64_imm14) }, /* TBZ, TBNZ */
	{ .mask = 0x7e000000, .value = 0x74000000, JUMP_IF(a64_imm9) }, /* CB<cc> */
	{ .mask = 0xfefff000, .value = 0xd61f0000, INDIRECT_JUMP }, /* BR, BRAA */
	{ .mask = 0xfefff000, .value = 0xd63f0000, INDIRECT_CALL }, /* BLR, BLRAA */
	{ .mask = 0xfffff000, .value = 0xd65f0000, RETURN }, /* RET, RETAA, RETAASPPCR */
	{ .mask = 0xffc0001f, .value = 0x5500001f, RETURN }, /* RETAASPPC, RETABSPPC */
	{ .mask = 0xfffff000, .value = 0xd69f0000, EXCEPTION_RETURN }, /* ERET, ERETAA */
	{ .mask = 0xfffff0ff, .value = 0xd50330df, BARRIER }, /* ISB */
	{ .mask = 0xffffffe0, .value = 0xd5233060, BARRIER }, /* TSTART */
	{ .mask = 0xffffffdf, .value = 0xd503205f, WAIT }, /* WFE, WFI */
	{ .mask = 0xffffffc0, .value = 0xd5031000, WAIT }, /* WFET, WFIT */
	{ ORDINARY },
};

/* Bits 31:28 of an A32 instruction. */
enum { CONDITION_SHIFT = 28, ALWAYS = 0xe, NO_CONDITION = 0xf };

static const struct encoding a32_without_condition[] = {
	{ .mask = 0xfe000000, .value = 0xfa000000, CALL(a32_imm24_and_half), .exchanges = true },
	{ .mask = 0xfe500000, .value = 0xf8100000, INDIRECT_JUMP }, /* RFE */
	{ .mask = 0xfffffff0, .value = 0xf57ff060, BARRIER }, /* ISB */
	{ ORDINARY },
};

/* No instruction is made to return, so the idioms that compilers use for it count as returns. */
static const struct encoding a32[] = {
	{ .mask = 0x0f000000, .value = 0x0a000000, JUMP(a32_imm24) }, /* B */
	{ .mask = 0x0f000000, .value = 0x0b000000, CALL(a32_imm24) }, /* BL */
	{ .mask = 0x0ff000ff, .value = 0x0120001e, RETURN }, /* BX lr */
	{ .mask = 0x0ff000f0, .value = 0x01200010, INDIRECT_JUMP }, /* BX */
	{ .mask = 0x0ff000f0, .value = 0x01200020, INDIRECT_JUMP }, /* BXJ */
	{ .mask = 0x0ff000f0, .value = 0x01200030, INDIRECT_CALL }, /* BLX */
	{ .mask = 0x0ff000f0, .value = 0x01600060, INDIRECT_JUMP }, /* ERET */
	{ .mask = 0x0fff8000, .value = 0x08bd8000, RETURN }, /* POP with the pc */
	{ .mask = 0x0e108000, .value = 0x08108000, INDIRECT_JUMP }, /* LDM with the pc */
	{ .mask = 0x0ffff000, .value = 0x049df000, RETURN }, /* LDR pc, [sp], #n */
	{ .mask = 0x0e50f000, .value = 0x0410f000, INDIRECT_JUMP }, /* LDR pc, immediate */
	{ .mask = 0x0e50f010, .value = 0x0610f000, INDIRECT_JUMP }, /* LDR pc, register */
	{ .mask = 0x0ffffffe, .value = 0x0320f002, WAIT }, /* WFE, WFI */
	{ .mask = 0x0fff0fff, .value = 0x0e070f95, BARRIER }, /* CP15ISB */
	{ .mask = 0x0ff0ffff, .value = 0x01a0f00e, RETURN }, /* MOV pc, lr */
	/* These lie among the data-processing instructions, and do not write to the pc. */
	{ .mask = 0x0d800000, .value = 0x01000000, ORDINARY }, /* comparisons, MSR, hints */
	{ .mask = 0x0e000090, .value = 0x00000090, ORDINARY }, /* multiplies, extra loads */
	{ .mask = 0x0c00f000, .value = 0x0000f000, INDIRECT_JUMP }, /* data processing to the pc */
	{ ORDINARY },
};

static const struct encoding t16[] = {
	{ .mask = 0xfe00, .value = 0xde00, ORDINARY }, /* UDF, SVC */
	{ .mask = 0xf000, .value = 0xd000, JUMP_IF(t16_imm8) }, /* B<cond> */
	{ .mask = 0xf800, .value = 0xe000, JUMP(t16_imm11) }, /* B */
	{ .mask = 0xf500, .value = 0xb100, JUMP_IF(t16_forward) }, /* CBZ, CBNZ */
	{ .mask = 0xfff8, .value = 0x4770, RETURN }, /* BX lr */
	{ .mask = 0xff80, .value = 0x4700, INDIRECT_JUMP }, /* BX */
	{ .mask = 0xff80, .value = 0x4780, INDIRECT_CALL }, /* BLX */
	{ .mask = 0xff00, .value = 0xbd00, RETURN }, /* POP with the pc */
	{ .mask = 0xffff, .value = 0x46f7, RETURN }, /* MOV pc, lr */
	{ .mask = 0xfd87, .value = 0x4487, INDIRECT_JUMP }, /* ADD pc, MOV pc */
	{ .mask = 0xffef, .value = 0xbf20, WAIT }, /* WFE, WFI */
	{ ORDINARY },
};

static const struct encoding t32[] = {
	{ .mask = 0xfff0d000, .value = 0xf3c08000, INDIRECT_JUMP }, /* BXJ */
	{ .mask = 0xfff0d000, .value = 0xf3d08000, INDIRECT_JUMP }, /* ERET, SUBS pc, lr */
	{ .mask = 0xfffffff0, .value = 0xf3bf8f60, BARRIER }, /* ISB */
	{ .mask = 0xffff0fff, .value = 0xee070f95, BARRIER }, /* CP15ISB */
	{ .mask = 0xfffffffe, .value = 0xf3af8002, WAIT }, /* WFE, WFI */
	{ .mask = 0xfb80d000, .value = 0xf3808000, ORDINARY }, /* the rest without a condition */
	{ .mask = 0xf800d000, .value = 0xf0008000, JUMP_IF(t32_imm20) }, /* B<cond> */
	{ .mask = 0xf800d000, .value = 0xf0009000, JUMP(t32_imm24) }, /* B */
	{ .mask = 0xf800d000, .value = 0xf000d000, CALL(t32_imm24) }, /* BL */
	{ .mask = 0xf800d001, .value = 0xf000c000, CALL(t32_imm24), .exchanges = true }, /* BLX */
	{ .mask = 0xfff000e0, .value = 0xe8d00000, INDIRECT_JUMP }, /* TBB, TBH */
	{ .mask = 0xffff8000, .value = 0xe8bd8000, RETURN }, /* POP with the pc */
	{ .mask = 0xfe508000, .value = 0xe8108000, INDIRECT_JUMP }, /* LDM with the pc, RFE */
	{ .mask = 0xffffff00, .value = 0xf85dfb00, RETURN }, /* LDR pc, [sp], #n */
	{ .mask = 0xff70f000, .value = 0xf850f000, INDIRECT_JUMP }, /* LDR pc */
	{ ORDINARY },
};

/* Each table ends with a row that fits everything. */
static const struct encoding *find(const struct encoding *row, u32 opcode)
{
	while ((opcode & row->mask) != row->value)
		row++;
	return row;
}

bool instruction_read(struct instruction *instruction, struct bytes code, enum instruction_set set)
{
	struct cursor c = cursor_over(code, (struct byte_format){ .big_endian = false });
	const struct encoding *table = a64, *row;
	bool has_condition = false;
	u32 opcode;

	if (set != ISA_T32) {
		opcode = cursor_u32(&c);
	} else if (thumb_instruction_size(code) == 2) {
		opcode = cursor_u16(&c);
		table = t16;
	} else {
		opcode = (u32)cursor_u16(&c) << 16;
		opcode |= cursor_u16(&c);
		table = t32;
	}
	if (c.overrun)
		return false;
	if (set == ISA_A32) {
		table = opcode >> CONDITION_SHIFT == NO_CONDITION ? a32_without_condition : a32;
		has_condition = opcode >> CONDITION_SHIFT < ALWAYS;
	}
	row = find(table, opcode);
	*instruction = (struct instruction){
		.kind = (u8)row->kind,
		.size = (u8)(code.size - cursor_left(&c)),
		.exchanges = row->exchanges,
	};
	if (!instruction_is_branch(instruction))
		return true;
	instruction->is_conditional = row->is_conditional || has_condition;
	/* As in perf, only a jump is said to be conditional. */
	instruction->flags = TRACE_BRANCH | row->role;
	if (instruction->is_conditional && !row->role)
		instruction->flags |= TRACE_CONDITIONAL;
	if (row->displacement)
		instruction->displacement = (s32)row->displacement(opcode);
	return true;
}

bool instruction_is_svc(struct bytes code, enum instruction_set set)
{
	static const struct encoding svc[] = {
		[ISA_A64] = { .mask = 0xffe0001f, .value = 0xd4000001 },
		[ISA_A32] = { .mask = 0x0f000000, .value = 0x0f000000 },
		[ISA_T32] = { .mask = 0xff00, .value = 0xdf00 },
	};
	struct cursor c = cursor_over(code, (struct byte_format){ .big_endian = false });
	u32 opcode = set == ISA_T32 ? cursor_u16(&c) : cursor_u32(&c);

	return (opcode & svc[set].mask) == svc[set].value;
}
