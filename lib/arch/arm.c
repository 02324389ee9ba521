// SPDX-License-Identifier: LGPL-2.1-or-later
/*
 * 32-bit Arm. Without DWARF information the code is followed to its return, or to a call, where
 * .ARM.exidx takes over; arm_step.c does that.
 */
#include <elf.h>

#include "arch/arm_branch.h"
#include "arch/arm_step.h"
#include "base/bit_pattern.h"

/* A PLT entry. */
#define ADD_IP_FROM_PC BIT_PATTERN(0xfffff000, 0xe28fc000)
#define ADD_IP_FROM_IP BIT_PATTERN(0xfffff000, 0xe28cc000)
#define LDR_PC_FROM_IP BIT_PATTERN(0xfffff000, 0xe5bcf000)

/* A system call, as code_u32() gives it: a first halfword is in bits 15:0. */
#define A32_MOV_R7 BIT_PATTERN(0xffffff00, 0xe3a07000)
#define A32_SVC BIT_PATTERN(0xff000000, 0xef000000)
#define T32_MOV_R7 BIT_PATTERN(0xff00ffff, 0x0700f04f)
#define T16_MOV_R7_THEN_SVC BIT_PATTERN(0xffffff00, 0xdf002700)
enum { T16_SVC = 0xdf00 };
enum { SIGRETURN = 119, RT_SIGRETURN = 173 };

/* Sizes in bytes: of a register, of _start up to its last call, and of the header of a PLT. */
enum { WORD = 4, LONGEST_START = 56, PLT_HEADER_SIZE = 16 };
/* Where r0 to pc are in the kernel's signal frames: after a siginfo, if any, in a ucontext. */
enum { SIGNAL_REGISTERS = 32, SIGINFO_SIZE = 128 };

static const struct register_range registers[] = { { .count = LR + 1 }, { 0 } };

/* add ip, pc, #a; add ip, ip, #b, once or twice; ldr pc, [ip, #c]! */
static bool plt_entry(const struct code *code, u64 *got_slot)
{
	u32 instruction = code_u32(code, 0);
	s64 offset = 0;

	if (!fits_pattern(instruction, ADD_IP_FROM_PC))
		return false;
	*got_slot = code->pc + A32_PC_AHEAD;
	do {
		*got_slot += a32_constant(instruction);
		offset += WORD;
		instruction = code_u32(code, offset);
	} while (fits_pattern(instruction, ADD_IP_FROM_IP));
	*got_slot = (u32)(*got_slot + (instruction & ~LDR_PC_FROM_IP.mask));
	return fits_pattern(instruction, LDR_PC_FROM_IP);
}

/* mov r7, #number; svc: as Arm code, or as Thumb code with a move of either width. Else 0. */
static u32 restorer_number(const struct code *code, s64 start)
{
	u32 first = code_u32(code, start), second = code_u32(code, start + WORD);

	if (fits_pattern(first, A32_MOV_R7) && fits_pattern(second, A32_SVC))
		return (u8)first;
	if (fits_pattern(first, T32_MOV_R7) && (u16)second == T16_SVC)
		return (u8)(first >> 16);
	return fits_pattern(first, T16_MOV_R7_THEN_SVC) ? (u8)first : 0;
}

static bool signal_rule(const struct code *code, struct rule *rule)
{
	u32 number = restorer_number(code, 0);
	s64 saved_at = SIGNAL_REGISTERS;

	/* A sample may be at the svc, after a move of either width. */
	for (s64 back = sizeof(u16); code->exact && !number && back <= WORD; back += sizeof(u16))
		number = restorer_number(code, -back);
	if (number != SIGRETURN && number != RT_SIGRETURN)
		return false;
	if (number == RT_SIGRETURN)
		saved_at += SIGINFO_SIZE;
	rule_start(rule, in_register(SP, saved_at), at_cfa((s64)WORD * PC), RULE_SIGNAL);
	rule->stack_pointer = at_cfa((s64)WORD * SP);
	for (unsigned int reg = 0; reg <= LR; reg++)
		if (reg != SP)
			rule_save(rule, reg, at_cfa((s64)WORD * reg));
	return true;
}

/* clang describes no epilogue, and gcc not the first of two additions to sp. */
static bool early_rule(const struct code *code, struct rule *rule)
{
	if (signal_rule(code, rule))
		return true;
	return code->exact && arm_looks_like_thumb(code) &&
	       scan_rule(&arch_arm, code, thumb_step_epilogue, rule);
}

static bool missing_rule(const struct code *code, struct rule *rule)
{
	/* _start has no caller. */
	if (!code->exact && code->pc - code->entry < LONGEST_START) {
		rule_start(rule, in_register(SP, 0), (struct location){ .kind = LOCATION_NONE }, 0);
		return true;
	}
	/* The header of a PLT pushes lr, and then uses it. */
	if (code->plt && code->exact) {
		bool pushed = code->pc != code->plt && code->pc < code->plt + PLT_HEADER_SIZE;

		if (pushed)
			rule_start(rule, in_register(SP, WORD), at_cfa(-WORD), RULE_KEEPS_ALL);
		else
			rule_start(rule, in_register(SP, 0), in_register(LR, 0), RULE_KEEPS_ALL);
		return true;
	}
	return (!code->exact && scan_rule(&arch_arm, code, arm_step_from_call, rule)) ||
	       scan_rule(&arch_arm, code, arm_step, rule);
}

static unsigned int instruction_size(struct cursor code, unsigned int mode)
{

	return mode && cursor_u16(&code) < FIRST_WIDE_THUMB ? sizeof(u16) : sizeof(u32);
}

const struct arch arch_arm = {
	.name = "arm",
	.unames = "arm armv*",
	.machine = EM_ARM,
	.word_size = 4,
	.register_names = "r0 r1 r2 r3 r4 r5 r6 r7 r8 r9 r10 fp ip sp lr pc",
	.dwarf_to_perf = registers,
	.program_counter = PC,
	.stack_pointer = SP,
	.link_register = LR,
	.preserved = BIT(FP + 1) - BIT(R4),
	.mode_bits = 1,
	.plt_alignment = 4,
	.index_segment_type = PT_ARM_EXIDX,
	.plt_entry = plt_entry,
	.early_rule = early_rule,
	.missing_rule = missing_rule,
	.step = arm_step,
	.instruction_size = instruction_size,
};
