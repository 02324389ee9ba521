// SPDX-License-Identifier: LGPL-2.1-or-later
#include <elf.h>

#include "arch/arch.h"

enum { R6 = 6, R14 = 14, R15, F0, F8 = F0 + 8, PC = 33 };

enum {
	SVC_SIGRETURN = 0x0a77,
	SVC_RT_SIGRETURN = 0x0aad,
	LARL_R1 = 0xc010,
	SAVE_AREA = 160, /* what a caller leaves above its stack pointer for the callee */

	/* The kernel's _sigregs: in the frame of an rt signal, else behind a pointer. */
	RT_SIGNAL_REGISTERS = 336,
	SIGNAL_REGISTERS_POINTER = 168,
	SAVED_PC = 8,
	SAVED_GPRS = 16,
	SAVED_FPRS = 216,
};

/* DWARF has the even floating-point registers of each eight first. */
static const struct register_range registers[] = {
	{ 0, 0, 16 },	   { 16, F0, 1 },     { 17, F0 + 2, 1 },
	{ 18, F0 + 4, 1 }, { 19, F0 + 6, 1 }, { 20, F0 + 1, 1 },
	{ 21, F0 + 3, 1 }, { 22, F0 + 5, 1 }, { 23, F0 + 7, 1 },
	{ 24, F8, 1 },	   { 25, F8 + 2, 1 }, { 26, F8 + 4, 1 },
	{ 27, F8 + 6, 1 }, { 28, F8 + 1, 1 }, { 29, F8 + 3, 1 },
	{ 30, F8 + 5, 1 }, { 31, F8 + 7, 1 }, { 0 },
};

static bool plt_entry(const struct code *code, u64 *got_slot)
{
	*got_slot = code->pc + 2 * (s64)(s32)code_u32(code, 2);
	return code_u32(code, 0) >> 16 == LARL_R1;
}

/* The vdso describes its trampolines as if they were ordinary functions. */
static bool signal_rule(const struct code *code, struct rule *rule)
{
	struct cursor c = code_cursor(code, 0);
	u16 instruction = cursor_u16(&c);

	if (instruction != SVC_SIGRETURN && instruction != SVC_RT_SIGRETURN)
		return false;
	rule_start(rule,
		   instruction == SVC_SIGRETURN ? at_register(R15, SIGNAL_REGISTERS_POINTER) :
						  in_register(R15, RT_SIGNAL_REGISTERS),
		   at_cfa(SAVED_PC), RULE_SIGNAL);
	rule->stack_pointer = at_cfa(SAVED_GPRS + 8 * R15);
	for (unsigned int reg = 0; reg < R15; reg++)
		rule_save(rule, reg, at_cfa(SAVED_GPRS + 8L * reg));
	for (unsigned int reg = 0; reg < 16; reg++)
		rule_save(rule, F0 + reg, at_cfa(SAVED_FPRS + 8L * reg));
	return true;
}

static bool plt_rule(const struct code *code, struct rule *rule)
{
	rule_start(rule, in_register(R15, 0), in_register(R14, 0), RULE_KEEPS_ALL);
	return code->plt && code->exact;
}

const struct arch arch_s390x = {
	.name = "s390x",
	.unames = "s390x",
	.machine = EM_S390,
	.word_size = 8,
	.register_names = "R0 R1 R2 R3 R4 R5 R6 R7 R8 R9 R10 R11 R12 R13 R14 R15 FP0 FP1 FP2 FP3 "
			  "FP4 FP5 FP6 FP7 FP8 FP9 FP10 FP11 FP12 FP13 FP14 FP15 MASK PC",
	.dwarf_to_perf = registers,
	.program_counter = PC,
	.stack_pointer = R15,
	.link_register = R14,
	.preserved = 0xff * BIT(R6) | 0xff * BIT(F8),
	.cfa_bias = SAVE_AREA,
	.plt_alignment = 32,
	.plt_entry = plt_entry,
	.signal_rule = signal_rule,
	.missing_rule = plt_rule,
};
