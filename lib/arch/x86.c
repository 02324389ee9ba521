// SPDX-License-Identifier: LGPL-2.1-or-later
/* x86-64 and i386, which share perf's register numbers and the shape of their PLTs. */
#include <elf.h>

#include "arch/arch.h"

enum { AX, BX, CX, DX, SI, DI, BP, SP, IP, R8 = 16, R12 = 20 };

enum {
	PUSH_IMMEDIATE = 0x68,
	JUMP = 0xe9,
	BND_PREFIX = 0xf2,
	PUSH_MEMORY = 0x35ff,
	PUSH_FROM_EBX = 0xb3ff,
	JUMP_MEMORY = 0x25ff,
	JUMP_FROM_EBX = 0xa3ff,
};

#define REGISTER_NAMES \
	"AX BX CX DX SI DI BP SP IP FLAGS CS SS DS ES FS GS R8 R9 R10 R11 R12 R13 R14 R15"

static const struct register_range x86_64_registers[] = {
	{ 0, AX, 1 }, { 1, DX, 1 }, { 2, CX, 1 },  { 3, BX, 1 },
	{ 4, SI, 4 }, { 8, R8, 8 }, { 16, IP, 1 }, { 0 },
};

static const struct register_range i386_registers[] = {
	{ 0, AX, 1 }, { 1, CX, 2 }, { 3, BX, 1 }, { 4, SP, 1 },
	{ 5, BP, 1 }, { 6, SI, 2 }, { 8, IP, 1 }, { 0 },
};

static bool is_endbr(u32 instruction)
{
	return (instruction | 1U << 24) == 0xfb1e0ff3;
}

/* The offset of the first opcode at the pc that does something. */
static s64 skip_prefixes(const struct code *code)
{
	s64 offset = is_endbr(code_u32(code, 0)) ? 4 : 0;

	return offset + ((u8)code_u32(code, offset) == BND_PREFIX);
}

static bool plt_entry(const struct code *code, u64 *got_slot)
{
	s64 offset = skip_prefixes(code);
	u16 opcode = (u16)code_u32(code, offset);
	s32 operand = (s32)code_u32(code, offset + 2);

	if (code->format.word_size == 8)
		*got_slot = code->pc + offset + 6 + operand;
	else
		*got_slot = (u32)(operand + (opcode == JUMP_FROM_EBX ? code->got : 0));
	return opcode == JUMP_MEMORY || opcode == JUMP_FROM_EBX;
}

/* lld describes no PLT. A lazy entry pushes a word, and jumps to a header that pushes another. */
static bool plt_rule(const struct code *code, struct rule *rule)
{
	s64 word = code->format.word_size, pushed;
	u16 header = (u16)code_u32(code, (s64)(code->plt - code->pc));

	if (!code->plt || !code->exact)
		return false;
	if (code->pc - code->plt < 16 && (header == PUSH_MEMORY || header == PUSH_FROM_EBX))
		pushed = code->pc == code->plt ? 1 : 2;
	else
		pushed = (u8)code_u32(code, skip_prefixes(code)) == JUMP &&
			 (u8)code_u32(code, -5) == PUSH_IMMEDIATE;
	rule_start(rule, in_register(SP, (pushed + 1) * word), at_cfa(-word), RULE_KEEPS_ALL);
	return true;
}

const struct arch arch_i386 = {
	.name = "i386",
	.unames = "i?86 x86",
	.machine = EM_386,
	.word_size = 4,
	.register_names = REGISTER_NAMES,
	.dwarf_to_perf = i386_registers,
	.program_counter = IP,
	.stack_pointer = SP,
	.link_register = NO_REGISTER,
	.preserved = BIT(BX) | BIT(SI) | BIT(DI) | BIT(BP),
	.plt_alignment = 8,
	.plt_entry = plt_entry,
	.missing_rule = plt_rule,
};

const struct arch arch_x86_64 = {
	.name = "x86_64",
	.unames = "x86_64 amd64",
	.machine = EM_X86_64,
	.word_size = 8,
	.compat = &arch_i386,
	.register_names = REGISTER_NAMES,
	.dwarf_to_perf = x86_64_registers,
	.program_counter = IP,
	.stack_pointer = SP,
	.link_register = NO_REGISTER,
	.preserved = BIT(BX) | BIT(BP) | 15 * BIT(R12),
	.plt_alignment = 8,
	.plt_entry = plt_entry,
	.missing_rule = plt_rule,
};
