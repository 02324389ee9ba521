// SPDX-License-Identifier: LGPL-2.1-or-later
#include <elf.h>

#include "arch/scan.h"

enum { X19 = 19, LR = 30, SP, PC };
/* Where an instruction names its registers. */
enum { RT = 0, RN = 5, RT2 = 10, RS = 16 };

#define BTI_C 0xd503245f
#define MOV_X8_RT_SIGRETURN 0xd2801168
#define SVC_0 0xd4000001
#define PUSH_X16_LR 0xa9bf7bf0
#define POP_X17_LR 0xa8c17bf1
#define BR_X16 0xd61f0200
#define AND_IMMEDIATE 0x92000000
#define MRS 0xd5300000
#define NOP 0xd503201f
#define PUSH_X8_X9 0xa9b327e8
#define RET 0xd65f03c0

/* In the kernel's struct rt_sigframe: x0 to x30, sp and pc. */
enum { SIGNAL_REGISTERS = 312 };

static const struct register_range registers[] = { { 0, 0, 32 }, { 0 } };

/* A recording does not say how wide an address is, so each size that kernels use is tried. */
static const u8 address_widths[] = { 52, 48, 47, 42, 39, 36, 0 };

/* adrp x16, page; ldr x17, [x16, #offset] */
static bool plt_entry(const struct code *code, u64 *got_slot)
{
	s64 offset = code_u32(code, 0) == BTI_C ? 4 : 0;
	u32 adrp = code_u32(code, offset), ldr = code_u32(code, offset + 4);
	s64 pages = sign_extend(bit_field(adrp, 5, 19) << 2 | bit_field(adrp, 29, 2), 21);

	*got_slot = ((code->pc + offset) & ~0xfffULL) + pages * 4096 + bit_field(ldr, 10, 12) * 8;
	return (adrp & 0x9f00001f) == 0x90000010 && (ldr & 0xffc003ff) == 0xf9400211 &&
	       code_u32(code, -4) != BTI_C;
}

static bool signal_rule(const struct code *code, struct rule *rule)
{
	s64 start = code->exact && code_u32(code, 0) == SVC_0 ? -4 : 0;

	if (code_u32(code, start) != MOV_X8_RT_SIGRETURN || code_u32(code, start + 4) != SVC_0)
		return false;
	rule_start(rule, in_register(SP, SIGNAL_REGISTERS), at_cfa(8L * PC), RULE_SIGNAL);
	rule->stack_pointer = at_cfa(8L * SP);
	for (unsigned int reg = 0; reg <= LR; reg++)
		rule_save(rule, reg, at_cfa(8L * reg));
	return true;
}

/*
 * glibc's _dl_runtime_resolve has no row for its first instruction, above which the PLT has pushed
 * two words, nor for its last, when its frame is gone.
 */
static bool early_rule(const struct code *code, struct rule *rule)
{
	bool is_first = code_u32(code, 4) == PUSH_X8_X9 &&
			(code_u32(code, 0) == NOP || code_u32(code, 0) == BTI_C);
	bool is_last = code_u32(code, -4) == POP_X17_LR && code_u32(code, 0) == BR_X16;

	if (!code->exact || !(is_first || is_last))
		return signal_rule(code, rule);
	rule_start(rule, in_register(SP, is_first ? 16 : 0), in_register(LR, 0), 0);
	return true;
}

static bool is_pair(u32 i)
{
	return (i & 0x3a000000) == 0x28000000;
}

static void transfer(struct scan *scan, u32 instruction, unsigned int reg, s64 offset)
{
	bool is_load = instruction & BIT(22);

	if (reg != SP)
		(is_load ? scan_load : scan_store)(scan, reg, offset);
}

/* @indexing is 1 to move sp after the access, and 3 to move it before. */
static void access_stack(struct scan *scan, u32 instruction, s64 offset, u64 indexing, bool pair)
{
	bool integer = !(instruction & BIT(26)) && instruction & BIT(31);
	s64 at = indexing == 1 ? 0 : offset;

	if (integer)
		transfer(scan, instruction, instruction & 31, at);
	if (integer && pair)
		transfer(scan, instruction, instruction >> 10 & 31, at + 8);
	if (indexing & 1)
		scan->sp += offset;
}

/* In these fields 31 is the zero register. */
static void overwrite(struct scan *scan, u32 i, unsigned int field)
{
	if (bit_field(i, field, 5) != SP)
		scan_clobber(scan, (unsigned int)bit_field(i, field, 5));
}

/* The registers that a load, an exclusive store or an atomic operation gives a result in. */
static void overwrite_results(struct scan *scan, u32 i)
{
	bool is_exclusive = (i & 0x3f000000) == 0x08000000, loads = i & BIT(22);

	if (i & BIT(26))
		return;
	if (is_exclusive)
		overwrite(scan, i, RS);
	if (is_exclusive || is_pair(i)) {
		if (loads)
			overwrite(scan, i, RT2);
	} else if ((i & 0x3b000000) == 0x18000000) { /* from a literal; the last kind prefetches */
		loads = i >> 30 != 3;
	} else {
		loads |= (i & BIT(23) && i >> 30 != 3) || (i & 0x3b200c00) == 0x38200000;
	}
	if (loads)
		overwrite(scan, i, RT);
}

static enum scan_step step_memory(struct scan *scan, u32 i)
{
	unsigned int base = (unsigned int)bit_field(i, RN, 5);
	bool on_stack = base == SP, single_moves = (i & 0x3b200400) == 0x38000400;
	bool is_structure = (i & 0xbe000000) == 0x0c000000;

	if (on_stack && is_pair(i)) {
		u64 size = bit_field(i, 30, 2), scale = i & BIT(26) ? 4U << size : size & 2 ? 8 : 4;

		access_stack(scan, i, sign_extend(bit_field(i, 15, 7), 7) * (s64)scale,
			     bit_field(i, 23, 2), true);
		if (!(i & BIT(31)))
			overwrite_results(scan, i);
	} else if (on_stack && (i & 0xffa00000) == 0xf8000000) {
		access_stack(scan, i, sign_extend(bit_field(i, 12, 9), 9), bit_field(i, 10, 2),
			     false);
	} else if (on_stack && (i & 0xff800000) == 0xf9000000) {
		access_stack(scan, i, (s64)bit_field(i, 10, 12) * 8, 0, false);
	} else {
		if (on_stack && single_moves)
			scan->sp += sign_extend(bit_field(i, 12, 9), 9);
		else if (single_moves || ((is_pair(i) || is_structure) && i & BIT(23)))
			scan_clobber(scan, base);
		overwrite_results(scan, i);
	}
	return SCAN_NEXT;
}

static enum scan_step step_branch(struct scan *scan, u32 i, s64 *distance)
{
	if (i == RET || (i & ~0x400U) == 0xd65f0bff)
		return SCAN_RETURN;
	if ((i & 0x7c000000) == 0x14000000) {
		*distance = sign_extend(bit_field(i, 0, 26), 26) * 4;
		if (!(i & BIT(31)))
			return SCAN_JUMP;
		/* Outside the vdso a call may never return, and another function follow it. */
		scan_clobber(scan, LR);
		return scan->code->in_vdso ? SCAN_NEXT : SCAN_LOST;
	}
	if ((i & 0x7c000000) == 0x34000000 || (i & 0xff000000) == 0x54000000) {
		unsigned int width = (i & 0x7e000000) == 0x36000000 ? 14 : 19;

		*distance = sign_extend(bit_field(i, 5, width), width) * 4;
		return SCAN_EITHER;
	}
	if ((i & 0xfff00000) == MRS)
		overwrite(scan, i, RT);
	/* System instructions go on; jumps through a register and traps do not. */
	return i >> 24 == 0xd5 || (i == SVC_0 && scan->code->in_vdso) ? SCAN_NEXT : SCAN_LOST;
}

/* All floating point and SIMD instructions do, but for smov, umov and conversions to an integer. */
static bool writes_vector(u32 i)
{
	u64 conversion = bit_field(i, 16, 3);

	if ((i & 0x5f20fc00) == 0x1e200000)
		return conversion == 2 || conversion == 3 || conversion == 7;
	return (i & 0x0e000000) == 0x0e000000 && (i & 0xbfe0ec00) != 0x0e002c00;
}

static enum scan_step step(struct scan *scan, u32 i, s64 *distance)
{
	bool sets_flags = i & BIT(29);

	if ((i & 0x1c000000) == 0x14000000)
		return step_branch(scan, i, distance);
	if ((i & 0x0a000000) == 0x08000000)
		return step_memory(scan, i);
	if ((i & 0xbf800000) == 0x91000000 && ((i & 31) == SP || (i >> 5 & 31) == SP)) {
		s64 amount = ((s64)bit_field(i, 10, 12) << (i & BIT(22) ? 12 : 0)) *
			     (i & BIT(30) ? -1 : 1);

		if ((i & 31) != SP)
			scan_copy_stack(scan, i & 31, amount);
		else if ((i >> 5 & 31) == SP)
			scan->sp += amount;
		else if (!scan_set_stack(scan, i >> 5 & 31, amount))
			return SCAN_LOST;
	} else if ((i & 31) != SP) {
		if (!writes_vector(i))
			scan_clobber(scan, i & 31);
	} else if ((i & 0xff800000) == AND_IMMEDIATE) {
		scan->base = NO_REGISTER;
	} else if (!sets_flags) {
		return SCAN_LOST;
	}
	return SCAN_NEXT;
}

/* The header of a PLT begins by pushing two words; nothing else in it touches the stack. */
static void plt_rule(const struct code *code, struct rule *rule)
{
	s64 pushed = 0;

	for (u64 at = code->plt; at < code->pc && code->pc < code->plt + 32; at += 4)
		if (code_u32(code, (s64)(at - code->pc)) == PUSH_X16_LR)
			pushed = 16;
	rule_start(rule, in_register(SP, pushed), in_register(LR, 0), RULE_KEEPS_ALL);
}

static bool missing_rule(const struct code *code, struct rule *rule)
{
	if (code->plt && code->exact) {
		plt_rule(code, rule);
		return true;
	}
	return (code->exact || code->in_vdso) && !scan_follows_system_call(code, ~0U, SVC_0) &&
	       scan_rule(&arch_arm64, code, step, rule);
}

/*
 * glibc's _dl_runtime_resolve counts its frame from below the two words that the PLT pushed, which
 * shows in a return address that is saved above the CFA.
 */
static void repair_rule(struct rule *rule)
{
	const struct location *link = &rule->return_address;

	if (link->kind == LOCATION_CFA && link->offset == 8 && !(rule->flags & RULE_SIGNAL))
		rule->stack_pointer = from_cfa(16);
}

const struct arch arch_arm64 = {
	.name = "arm64",
	.unames = "aarch64* arm64",
	.machine = EM_AARCH64,
	.word_size = 8,
	.compat = &arch_arm,
	.register_names = "x0 x1 x2 x3 x4 x5 x6 x7 x8 x9 x10 x11 x12 x13 x14 x15 x16 x17 x18 x19 "
			  "x20 x21 x22 x23 x24 x25 x26 x27 x28 x29 lr sp pc "
			  "- - - - - - - - - - - - - vg",
	.dwarf_to_perf = registers,
	.program_counter = PC,
	.stack_pointer = SP,
	.link_register = LR,
	.preserved = (BIT(11) - 1) << X19,
	.address_widths = address_widths,
	.chain_style = CHAIN_LACKS_LINK,
	.plt_alignment = 4,
	.plt_entry = plt_entry,
	.early_rule = early_rule,
	.missing_rule = missing_rule,
	.repair_rule = repair_rule,
	.step = step,
};
