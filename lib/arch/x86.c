// SPDX-License-Identifier: LGPL-2.1-or-later
/* x86-64 and i386, which share perf's register numbers and the shape of their PLTs. */
#include <elf.h>

#include "arch/x86_length.h"
#include "arch/x86_step.h"

/* The first bytes of instructions, as code_u32() gives them. */
enum {
	PUSH_IMMEDIATE = 0x68,
	JUMP = 0xe9,
	BND_PREFIX = 0xf2,
	PUSH_MEMORY = 0x35ff,
	PUSH_FROM_EBX = 0xb3ff,
	JUMP_MEMORY = 0x25ff,
	JUMP_FROM_EBX = 0xa3ff,
	SYSCALL = 0x050f,
	INT_80 = 0x80cd,
	MOV_RT_SIGRETURN = 0xadb8,
};

/* Sizes in bytes. */
enum { ENDBR_SIZE = 4, WITH_IMMEDIATE_SIZE = 5, JUMP_MEMORY_SIZE = 6, PLT_HEADER_SIZE = 16 };

/* From bit 32 of the mask, each XMM register takes two bits: its low half and its high half. */
#define REGISTER_NAMES                                                                      \
	"AX BX CX DX SI DI BP SP IP FLAGS CS SS DS ES FS GS R8 R9 R10 R11 R12 R13 R14 R15 " \
	"- - - - - - - - "                                                                  \
	"XMM0 XMM0 XMM1 XMM1 XMM2 XMM2 XMM3 XMM3 XMM4 XMM4 XMM5 XMM5 XMM6 XMM6 XMM7 XMM7 "  \
	"XMM8 XMM8 XMM9 XMM9 XMM10 XMM10 XMM11 XMM11 XMM12 XMM12 XMM13 XMM13 XMM14 XMM14 "  \
	"XMM15 XMM15"

static const struct register_range x86_64_registers[] = {
	{ .dwarf = 0, .perf = AX, .count = 1 },	 { .dwarf = 1, .perf = DX, .count = 1 },
	{ .dwarf = 2, .perf = CX, .count = 1 },	 { .dwarf = 3, .perf = BX, .count = 1 },
	{ .dwarf = 4, .perf = SI, .count = 4 },	 { .dwarf = 8, .perf = R8, .count = 8 },
	{ .dwarf = 16, .perf = IP, .count = 1 }, { 0 },
};

static const struct register_range i386_registers[] = {
	{ .dwarf = 0, .perf = AX, .count = 1 }, { .dwarf = 1, .perf = CX, .count = 2 },
	{ .dwarf = 3, .perf = BX, .count = 1 }, { .dwarf = 4, .perf = SP, .count = 1 },
	{ .dwarf = 5, .perf = BP, .count = 1 }, { .dwarf = 6, .perf = SI, .count = 2 },
	{ .dwarf = 8, .perf = IP, .count = 1 }, { 0 },
};

/* The offset of the first opcode at the pc that does something. */
static s64 skip_prefixes(const struct code *code)
{
	s64 offset = is_endbr(code_u32(code, 0)) ? ENDBR_SIZE : 0;

	return offset + ((u8)code_u32(code, offset) == BND_PREFIX);
}

/* A jump through the slot: from the pc in 64-bit code, and else absolute or from the GOT in ebx. */
static bool plt_entry(const struct code *code, u64 *got_slot)
{
	s64 offset = skip_prefixes(code);
	u16 opcode = (u16)code_u32(code, offset);
	s32 operand = (s32)code_u32(code, offset + 2);

	if (code->format.word_size == 8)
		*got_slot = code->pc + offset + JUMP_MEMORY_SIZE + operand;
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
	if (code->pc - code->plt < PLT_HEADER_SIZE &&
	    (header == PUSH_MEMORY || header == PUSH_FROM_EBX))
		pushed = code->pc == code->plt ? 1 : 2;
	else
		pushed = (u8)code_u32(code, skip_prefixes(code)) == JUMP &&
			 (u8)code_u32(code, -WITH_IMMEDIATE_SIZE) == PUSH_IMMEDIATE;
	rule_start(rule, in_register(SP, (pushed + 1) * word), at_cfa(-word), RULE_KEEPS_ALL);
	return true;
}

static enum scan_step step_after_call(struct scan *scan, u32 first_bytes, s64 *distance)
{
	scan->has_called = true;
	return x86_step(scan, first_bytes, distance);
}

/* "mov $173, %eax; int $0x80", in a vdso that was built without call frame information. */
static bool trampoline_rule(const struct code *code, struct rule *rule)
{
	static const u8 saved[] = { DI, SI, BP, SP, BX, DX, CX, AX };
	enum { CONTEXT_POINTER = 8, SAVED_DI = 36, SAVED_IP = 76 };
	s64 start = code->exact && (u16)code_u32(code, 0) == INT_80 ? -WITH_IMMEDIATE_SIZE : 0;

	if (code_u32(code, start) != MOV_RT_SIGRETURN ||
	    (u16)code_u32(code, start + WITH_IMMEDIATE_SIZE) != INT_80)
		return false;
	rule_start(rule, at_register(SP, CONTEXT_POINTER), at_cfa(SAVED_IP), RULE_SIGNAL);
	for (unsigned int i = 0; i < ARRAY_SIZE(saved); i++)
		if (saved[i] == SP)
			rule->stack_pointer = at_cfa(SAVED_DI + 4L * i);
		else
			rule_save(rule, saved[i], at_cfa(SAVED_DI + 4L * i));
	return true;
}

/* The 32-bit vdso's C code has frame pointers. Before "mov %esp, %ebp" they are not set yet. */
static bool vdso_rule(const struct code *code, struct rule *rule)
{
	enum { LONGEST_PROLOGUE = 12, MOV_SP_TO_BP = 0xe589, PUSH_BP = 0x55 };

	for (s64 ahead = 0; code->exact && ahead < LONGEST_PROLOGUE; ahead++) {
		if ((u16)code_u32(code, ahead) == MOV_SP_TO_BP) {
			rule_start(rule, in_register(SP, ahead ? 4 : 8), at_cfa(-4), 0);
			return !ahead || (u8)code_u32(code, ahead - 1) == PUSH_BP;
		}
	}
	rule_start(rule, in_register(BP, 8), at_cfa(-4), RULE_KEEPS_NONE);
	rule_save(rule, BP, at_cfa(-8));
	return true;
}

/* clone() leaves what follows its system call without information on purpose. */
static bool missing_rule(const struct code *code, struct rule *rule)
{
	enum { SYSTEM_CALL_REACH = 8 }; /* in bytes */
	bool is_32 = code->format.word_size == 4;
	const struct arch *arch = is_32 ? &arch_i386 : &arch_x86_64;
	scan_fn *step = code->exact ? x86_step : step_after_call;

	if (code->plt)
		return plt_rule(code, rule);
	if (is_32 && trampoline_rule(code, rule))
		return true;
	for (s64 back = 2; !code->in_vdso && back <= SYSTEM_CALL_REACH; back++)
		if ((u16)code_u32(code, -back) == SYSCALL || (u16)code_u32(code, -back) == INT_80)
			return false;
	return scan_rule(arch, code, step, rule) ||
	       (is_32 && code->in_vdso && vdso_rule(code, rule));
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
	.missing_rule = missing_rule,
	.instruction_size = x86_instruction_size,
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
	.preserved = BIT(BX) | BIT(BP) | (BIT(R15 + 1) - BIT(R12)),
	.plt_alignment = 8,
	.plt_entry = plt_entry,
	.missing_rule = missing_rule,
	.instruction_size = x86_instruction_size,
};
