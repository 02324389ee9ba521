// SPDX-License-Identifier: LGPL-2.1-or-later
/* s390x. The encodings are those of "z/Architecture Principles of Operation", chapter 7. */
#include <elf.h>

#include "arch/scan.h"

enum { R6 = 6, R14 = 14, R15, F0, F8 = F0 + 8, PC = 33 };

enum { NR_FLOAT_REGISTERS = 16 };

/* The first byte of an instruction. */
enum {
	BCR = 0x07,
	SVC = 0x0a,
	LA = 0x41,
	ST = 0x50,
	FIRST_ON_MEMORY_BYTE = 0x91, /* tm, mvi, ts, ni, cli, oi and xi */
	LAST_ON_MEMORY_BYTE = 0x97,
	WITH_IMMEDIATE = 0xa7,
	FLOAT_OPERATION = 0xb3,
	REGISTER_OPERATION = 0xb9,
	WITH_LONG_IMMEDIATE = 0xc0,
	FIRST_MEMORY_TO_MEMORY = 0xd0,
	LAST_MEMORY_TO_MEMORY = 0xdf,
	IMMEDIATE_TO_MEMORY = 0xe5,
	WITH_THREE_OPERANDS = 0xec,
};
/* The fourth nibble, after WITH_IMMEDIATE or WITH_LONG_IMMEDIATE. */
enum { BRANCH_RELATIVE = 0x4, AGHI = 0xb };
/* The first byte and the last, of a long instruction. */
enum {
	LG = 0xe304,
	CG = 0xe320,
	STG = 0xe324,
	STY = 0xe350,
	LAY = 0xe371,
	LMG = 0xeb04,
	STMG = 0xeb24
};
/* The last byte, after WITH_THREE_OPERANDS: crj, cij and the like. */
#define COMPARE_AND_BRANCH BIT_PATTERN(0xe4, 0x64)

/* Nibbles, by their lowest bit in the first four bytes. A branch has its condition for R1. */
enum { R1_FIELD = 20, R2_FIELD = 16, BASE_FIELD = 12, RRE_R1_FIELD = 4, RRE_R2_FIELD = 0 };
enum { ALWAYS = 15 };

#define BASR_R14 BIT_PATTERN(0xfff00000, 0x0de00000)
/* The first two bytes. */
enum {
	SVC_SIGRETURN = 0x0a77,
	SVC_RT_SIGRETURN = 0x0aad,
	LGR = 0xb904,
	LARL_R1 = 0xc010,
	BRASL_R14 = 0xc0e5,
};

enum {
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
	{ .count = R15 + 1 },
	{ .dwarf = 16, .perf = F0, .count = 1 },
	{ .dwarf = 17, .perf = F0 + 2, .count = 1 },
	{ .dwarf = 18, .perf = F0 + 4, .count = 1 },
	{ .dwarf = 19, .perf = F0 + 6, .count = 1 },
	{ .dwarf = 20, .perf = F0 + 1, .count = 1 },
	{ .dwarf = 21, .perf = F0 + 3, .count = 1 },
	{ .dwarf = 22, .perf = F0 + 5, .count = 1 },
	{ .dwarf = 23, .perf = F0 + 7, .count = 1 },
	{ .dwarf = 24, .perf = F8, .count = 1 },
	{ .dwarf = 25, .perf = F8 + 2, .count = 1 },
	{ .dwarf = 26, .perf = F8 + 4, .count = 1 },
	{ .dwarf = 27, .perf = F8 + 6, .count = 1 },
	{ .dwarf = 28, .perf = F8 + 1, .count = 1 },
	{ .dwarf = 29, .perf = F8 + 3, .count = 1 },
	{ .dwarf = 30, .perf = F8 + 5, .count = 1 },
	{ .dwarf = 31, .perf = F8 + 7, .count = 1 },
	{ 0 },
};

static unsigned int nibble(u32 i, unsigned int field)
{
	return (unsigned int)bit_field(i, field, 4);
}

static u8 first_byte(u32 i)
{
	return (u8)(i >> 24);
}

static u16 first_half(u32 i)
{
	return (u16)(i >> 16);
}

static u64 short_displacement(u32 i)
{
	return bit_field(i, 0, 12);
}

/* The first two bits of the opcode give it. */
static unsigned int size_by_opcode(u8 opcode)
{
	static const u8 sizes[] = { 2, 4, 4, 6 };

	return sizes[opcode >> 6];
}

/* larl %r1, slot. Relative addresses count halfwords. */
static bool plt_entry(const struct code *code, u64 *got_slot)
{
	*got_slot = code->pc + 2 * (s64)(s32)code_u32(code, 2);
	return first_half(code_u32(code, 0)) == LARL_R1;
}

/* The vdso describes its trampolines as if they were ordinary functions. */
static bool signal_rule(const struct code *code, struct rule *rule)
{
	struct cursor c = code_cursor(code, 0);
	u16 instruction = cursor_u16(&c);
	struct location saved = in_register(R15, RT_SIGNAL_REGISTERS);

	if (instruction != SVC_SIGRETURN && instruction != SVC_RT_SIGRETURN)
		return false;
	if (instruction == SVC_SIGRETURN)
		saved = at_register(R15, SIGNAL_REGISTERS_POINTER);
	rule_start(rule, saved, at_cfa(SAVED_PC), RULE_SIGNAL);
	rule->stack_pointer = at_cfa(SAVED_GPRS + 8 * R15);
	for (unsigned int reg = 0; reg < R15; reg++)
		rule_save(rule, reg, at_cfa(SAVED_GPRS + 8L * reg));
	for (unsigned int reg = 0; reg < NR_FLOAT_REGISTERS; reg++)
		rule_save(rule, F0 + reg, at_cfa(SAVED_FPRS + 8L * reg));
	return true;
}

/* stmg and lmg. A saved r15 is the caller's, and lies at a fixed place in the caller's frame. */
static enum scan_step step_multiple(struct scan *scan, u32 i, s64 displacement, bool loads)
{
	unsigned int first = nibble(i, R1_FIELD), last = nibble(i, R2_FIELD);
	unsigned int base = nibble(i, BASE_FIELD);
	void (*access)(struct scan *, unsigned int, s64) = loads ? scan_load : scan_store;

	/* A prologue after a call is the next function's. */
	if (last < first || (!loads && scan->has_called))
		return SCAN_LOST;
	/* An epilogue may find the frame through another register. */
	if (base != R15 && last == R15 && !(loads && scan_set_stack(scan, base, 0)))
		return SCAN_LOST;
	for (unsigned int reg = first; reg <= last && reg < R15; reg++)
		if (base == R15 || last == R15)
			access(scan, reg, displacement + 8L * (reg - first));
		else if (loads)
			scan_clobber(scan, reg);
	if (loads && last == R15)
		scan->sp += displacement + 8L * (R15 - first) - SAVED_R15;
	return SCAN_NEXT;
}

/* to = from + amount */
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

	if (returns)
		return SCAN_RETURN;
	return always ? SCAN_LOST : SCAN_NEXT;
}

static enum scan_step branch_if(unsigned int condition)
{
	return condition == ALWAYS ? SCAN_JUMP : SCAN_EITHER;
}

/* Stores and comparisons, and operations on memory alone, change no register. */
static bool long_one_keeps_registers(u8 first, unsigned int opcode)
{
	return opcode == STG || opcode == STY || opcode == CG || first == IMMEDIATE_TO_MEMORY ||
	       (first >= FIRST_MEMORY_TO_MEMORY && first <= LAST_MEMORY_TO_MEMORY);
}

static bool short_one_keeps_registers(u8 opcode)
{
	return opcode == BCR || opcode == ST ||
	       (opcode >= FIRST_ON_MEMORY_BYTE && opcode <= LAST_ON_MEMORY_BYTE);
}

/* An instruction of six bytes, of which @rest is the last two. */
static enum scan_step step_long(struct scan *scan, u32 i, u16 rest, s64 *distance)
{
	unsigned int target = nibble(i, R1_FIELD), base = nibble(i, BASE_FIELD);
	unsigned int opcode = (unsigned int)first_byte(i) << 8 | (u8)rest;
	bool has_index = nibble(i, R2_FIELD);
	/* Its high eight bits come after the low twelve. */
	s64 displacement = sign_extend((u64)(rest >> 8) << 12 | short_displacement(i), 20);

	if (opcode == STMG || opcode == LMG)
		return step_multiple(scan, i, displacement, opcode == LMG);
	if (opcode == LAY && !has_index)
		return add(scan, target, base, displacement);
	if (opcode == LG && !has_index && base == R15 && target != R15) {
		scan_load(scan, target, displacement);
		return SCAN_NEXT;
	}
	*distance = 2 * sign_extend((u64)(u16)i << 16 | rest, 32);
	if (first_byte(i) == WITH_LONG_IMMEDIATE && nibble(i, R2_FIELD) == BRANCH_RELATIVE)
		return branch_if(target);
	*distance = 2 * (s64)(s16)i;
	if (first_byte(i) == WITH_THREE_OPERANDS && fits_pattern(rest, COMPARE_AND_BRANCH))
		return SCAN_EITHER;
	if (!long_one_keeps_registers(first_byte(i), opcode))
		scan_clobber(scan, target);
	scan->has_called |= first_half(i) == BRASL_R14;
	return SCAN_NEXT;
}

static enum scan_step step(struct scan *scan, u32 i, s64 *distance)
{
	unsigned int target = nibble(i, R1_FIELD), second = nibble(i, R2_FIELD);
	u8 opcode = first_byte(i);
	s64 immediate = (s16)i;

	scan->size = size_by_opcode(opcode);
	if (scan->size > sizeof(i))
		return step_long(scan, i, (u16)code_u32(scan->code, scan_offset(scan) + 2),
				 distance);
	*distance = 2 * immediate;
	/* With a condition or a register of 0, it does not branch. */
	if (opcode == BCR && target && second)
		return jump_to_register(scan, second, target == ALWAYS);
	if (opcode == WITH_IMMEDIATE && second == BRANCH_RELATIVE)
		return branch_if(target);
	if (opcode == WITH_IMMEDIATE && second == AGHI)
		return add(scan, target, target, immediate);
	if (opcode == LA && !second)
		return add(scan, target, nibble(i, BASE_FIELD), (s64)short_displacement(i));
	if (first_half(i) == LGR)
		return add(scan, nibble(i, RRE_R1_FIELD), nibble(i, RRE_R2_FIELD), 0);
	if (opcode == SVC || opcode == FLOAT_OPERATION || !opcode)
		return SCAN_LOST;
	if (opcode == REGISTER_OPERATION)
		scan_clobber(scan, nibble(i, RRE_R1_FIELD));
	else if (!short_one_keeps_registers(opcode))
		scan_clobber(scan, target);
	scan->has_called |= fits_pattern(i, BASR_R14);
	return SCAN_NEXT;
}

/* At a return address, the call that led away from here has already changed r14. */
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

static unsigned int instruction_size(struct cursor code, unsigned int mode)
{
	(void)mode;
	return size_by_opcode(cursor_u8(&code));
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
	.preserved = (BIT(R14) - BIT(R6)) | (BIT(F0 + NR_FLOAT_REGISTERS) - BIT(F8)),
	.cfa_bias = SAVE_AREA,
	.plt_alignment = 32,
	.plt_entry = plt_entry,
	.early_rule = signal_rule,
	.missing_rule = missing_rule,
	.step = step,
	.instruction_size = instruction_size,
};
