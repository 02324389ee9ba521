// SPDX-License-Identifier: LGPL-2.1-or-later
#include <elf.h>

#include "arch/scan.h"

enum { R6 = 6, R14 = 14, R15, F0, F8 = F0 + 8, PC = 33 };

enum {
	SVC_SIGRETURN = 0x0a77,
	SVC_RT_SIGRETURN = 0x0aad,
	LARL_R1 = 0xc010,
	BRASL_R14 = 0xc0e5,
	BASR_R14 = 0x0de,
	SAVED_R15 = 120,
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

/* stmg and lmg. A saved r15 is the caller's, and lies at a fixed place in the caller's frame. */
static enum scan_step step_multiple(struct scan *scan, u32 i, s64 displacement, bool loads)
{
	unsigned int first = i >> 20 & 15, last = i >> 16 & 15, base = i >> 12 & 15;

	if (last < first || (!loads && scan->has_called) ||
	    (base != R15 && last == R15 && !(loads && scan_set_stack(scan, base, 0))))
		return SCAN_LOST;
	for (unsigned int reg = first; reg <= last && reg < R15; reg++)
		if (base == R15 || last == R15)
			(loads ? scan_load : scan_store)(scan, reg,
							 displacement + 8L * (reg - first));
		else if (loads)
			scan_clobber(scan, reg);
	if (loads && last == R15)
		scan->sp += displacement + 8L * (R15 - first) - SAVED_R15;
	return SCAN_NEXT;
}

static enum scan_step add(struct scan *scan, unsigned int to, unsigned int from, s64 amount)
{
	if (to == R15 && from == R15)
		scan->sp += amount;
	else if (to == R15)
		return scan_set_stack(scan, from, amount) ? SCAN_NEXT : SCAN_LOST;
	else if (from == R15)
		scan_copy_stack(scan, to, amount);
	else if (amount)
		scan_clobber(scan, to);
	else
		scan->value[to] = scan->value[from];
	return SCAN_NEXT;
}

/* _init and _fini return through r4, which they load with what r14 was. */
static enum scan_step jump_to_register(struct scan *scan, unsigned int reg, bool always)
{
	const struct location *to = &scan->value[reg], *link = &scan->value[R14];
	bool returns = to->kind != LOCATION_UNKNOWN && to->kind == link->kind &&
		       to->in_memory == link->in_memory && to->base == link->base &&
		       to->offset == link->offset;

	return returns ? SCAN_RETURN : always ? SCAN_LOST : SCAN_NEXT;
}

static enum scan_step step_long(struct scan *scan, u32 i, u16 rest, s64 *distance)
{
	unsigned int target = i >> 20 & 15, opcode = (i >> 24) << 8 | (rest & 0xff);
	s64 displacement = sign_extend((u64)(rest >> 8) << 12 | (i & 0xfff), 20);

	if (opcode == 0xeb24 || opcode == 0xeb04)
		return step_multiple(scan, i, displacement, opcode == 0xeb04);
	if (opcode == 0xe371 && !(i >> 16 & 15))
		return add(scan, target, i >> 12 & 15, displacement);
	if (opcode == 0xe304 && (i >> 12 & 0xff) == R15 && target != R15) {
		scan_load(scan, target, displacement);
		return SCAN_NEXT;
	}
	*distance = 2 * sign_extend((u64)(u16)i << 16 | rest, 32);
	if ((i >> 16 & 0xff0f) == 0xc004)
		return target == 15 ? SCAN_JUMP : SCAN_EITHER;
	*distance = 2 * sign_extend(i, 16);
	if (i >> 24 == 0xec && (rest & 0xe4) == 0x64)
		return SCAN_EITHER;
	/* Stores and comparisons, and operations on two places in memory, change no register. */
	if (opcode != 0xe324 && opcode != 0xe350 && opcode != 0xe320 && i >> 28 != 0xd &&
	    i >> 24 != 0xe5)
		scan_clobber(scan, target);
	scan->has_called |= i >> 16 == BRASL_R14;
	return SCAN_NEXT;
}

static enum scan_step step(struct scan *scan, u32 i, s64 *distance)
{
	unsigned int target = i >> 20 & 15, opcode = i >> 24, minor = i >> 16 & 15;

	scan->size = opcode < 0x40 ? 2 : opcode < 0xc0 ? 4 : 6;
	if (scan->size == 6)
		return step_long(scan, i, (u16)code_u32(scan->code, scan_offset(scan) + 2),
				 distance);
	*distance = 2 * sign_extend(i, 16);
	if (opcode == 0x07 && target && minor)
		return jump_to_register(scan, minor, target == 15);
	if (opcode == 0xa7 && minor == 4)
		return target == 15 ? SCAN_JUMP : SCAN_EITHER;
	if (opcode == 0xa7 && minor == 0xb)
		return add(scan, target, target, *distance / 2);
	if (opcode == 0x41 && !minor)
		return add(scan, target, i >> 12 & 15, i & 0xfff);
	if (i >> 16 == 0xb904)
		return add(scan, i >> 4 & 15, i & 15, 0);
	if (opcode == 0x0a || opcode == 0xb3 || !opcode)
		return SCAN_LOST;
	if (opcode != 0x07 && opcode != 0x50 && (opcode < 0x91 || opcode > 0x97))
		scan_clobber(scan, opcode == 0xb9 ? i >> 4 & 15 : target);
	scan->has_called |= i >> 20 == BASR_R14;
	return SCAN_NEXT;
}

static enum scan_step step_after_call(struct scan *scan, u32 i, s64 *distance)
{
	if (!scan->has_called)
		scan_clobber(scan, R14);
	scan->has_called = true;
	return step(scan, i, distance);
}

static bool missing_rule(const struct code *code, struct rule *rule)
{
	if (!code->plt)
		return scan_rule(&arch_s390x, code, code->exact ? step : step_after_call, rule);
	rule_start(rule, in_register(R15, 0), in_register(R14, 0), RULE_KEEPS_ALL);
	return code->exact;
}

/* The first two bits of the opcode give it. */
static unsigned int instruction_size(struct cursor code, unsigned int mode)
{
	static const u8 sizes[] = { 2, 4, 4, 6 };

	(void)mode;
	return sizes[bit_field(cursor_u8(&code), 6, 2)];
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
	.early_rule = signal_rule,
	.missing_rule = missing_rule,
	.step = step,
	.instruction_size = instruction_size,
};
