// SPDX-License-Identifier: LGPL-2.1-or-later
/* arm64. The encodings are those of the Arm Architecture Reference Manual, chapter C4. */
#include <elf.h>

#include "arch/arm_branch.h"
#include "arch/scan.h"
#include "base/bit_pattern.h"

enum { X19 = 19, LR = 30, SP, PC };
/* Where an instruction names its registers. Rd is where Rt is. */
enum { RT = 0, RN = 5, RT2 = 10, RS = 16 };

/* The main groups. */
#define BRANCH_OR_SYSTEM BIT_PATTERN(0x1c000000, 0x14000000)
#define LOAD_OR_STORE BIT_PATTERN(0x0a000000, 0x08000000)
#define SIMD_OR_FLOAT BIT_PATTERN(0x0e000000, 0x0e000000)

#define B_OR_BL BIT_PATTERN(0x7c000000, 0x14000000)
#define B_IF BIT_PATTERN(0xff000000, 0x54000000)
#define CBZ_OR_CBNZ BIT_PATTERN(0x7e000000, 0x34000000)
#define TBZ_OR_TBNZ BIT_PATTERN(0x7e000000, 0x36000000)
#define RETAA_OR_RETAB BIT_PATTERN(0xfffffbff, 0xd65f0bff)
#define SYSTEM BIT_PATTERN(0xff000000, 0xd5000000)
#define MRS BIT_PATTERN(0xfff00000, 0xd5300000)

#define PAIR BIT_PATTERN(0x3a000000, 0x28000000)
#define EXCLUSIVE BIT_PATTERN(0x3f000000, 0x08000000)
#define STRUCTURE BIT_PATTERN(0xbe000000, 0x0c000000)
#define LITERAL BIT_PATTERN(0x3b000000, 0x18000000)
#define ATOMIC BIT_PATTERN(0x3b200c00, 0x38200000)
#define SINGLE_WRITEBACK BIT_PATTERN(0x3b200400, 0x38000400)
#define X_AT_IMM9 BIT_PATTERN(0xffa00000, 0xf8000000) /* a load or store of 64 bits */
#define X_AT_IMM12 BIT_PATTERN(0xff800000, 0xf9000000)

#define ADD_OR_SUB_IMMEDIATE BIT_PATTERN(0xbf800000, 0x91000000) /* of 64 bits, without flags */
#define AND_IMMEDIATE BIT_PATTERN(0xff800000, 0x92000000)
#define FLOAT_CONVERSION BIT_PATTERN(0x5f20fc00, 0x1e200000)
#define SMOV_OR_UMOV BIT_PATTERN(0xbfe0ec00, 0x0e002c00)
#define ADRP_X16 BIT_PATTERN(0x9f00001f, 0x90000010)
#define LDR_X17_FROM_X16 BIT_PATTERN(0xffc003ff, 0xf9400211)

/* Bits of a load or a store. */
#define LOADS BIT(22)
#define WRITES_BACK BIT(23) /* of a pair or a structure */
#define LOADS_SIGNED BIT(23) /* of a single register */
#define IS_VECTOR BIT(26)
#define IS_64_BIT BIT(31)
/* Values of its size field and of its indexing field. */
enum { LARGEST_SIZE = 3 };
enum { UNINDEXED = 0, POST_INDEXED = 1, PRE_INDEXED = 3 };

/* Single instructions. */
#define BTI_C 0xd503245f
#define MOV_X8_RT_SIGRETURN 0xd2801168
#define SVC_0 0xd4000001
#define PUSH_X16_LR 0xa9bf7bf0
#define POP_X17_LR 0xa8c17bf1
#define BR_X16 0xd61f0200
#define NOP 0xd503201f
#define PUSH_X8_X9 0xa9b327e8
#define RET 0xd65f03c0

/* In the kernel's struct rt_sigframe: x0 to x30, sp and pc. */
enum { SIGNAL_REGISTERS = 312 };

/* In bytes. The header of a PLT pushes two registers. */
enum { PLT_HEADER_SIZE = 32, PUSHED_BY_PLT = 16, ADRP_PAGE = 4096 };

static const struct register_range registers[] = { { .count = SP + 1 }, { 0 } };

/* A recording does not say how wide an address is, so each size that kernels use is tried. */
static const u8 address_widths[] = { 52, 48, 47, 42, 39, 36, 0 };

static unsigned int register_in(u32 i, unsigned int field)
{
	return (unsigned int)bit_field(i, field, 5);
}

static s64 imm7(u32 i)
{
	return sign_extend(bit_field(i, 15, 7), 7);
}

static s64 imm9(u32 i)
{
	return sign_extend(bit_field(i, 12, 9), 9);
}

static s64 imm12(u32 i)
{
	return (s64)bit_field(i, 10, 12);
}

/* Of an adrp: immhi:immlo. */
static s64 pages_ahead(u32 i)
{
	return sign_extend(bit_field(i, 5, 19) << 2 | bit_field(i, 29, 2), 21);
}

/* Of a load or a store. */
static unsigned int size_field(u32 i)
{
	return (unsigned int)bit_field(i, 30, 2);
}

/* adrp x16, page; ldr x17, [x16, #offset] */
static bool plt_entry(const struct code *code, u64 *got_slot)
{
	s64 offset = code_u32(code, 0) == BTI_C ? 4 : 0;
	u32 adrp = code_u32(code, offset), ldr = code_u32(code, offset + 4);
	u64 page = (code->pc + offset) / ADRP_PAGE + pages_ahead(adrp);

	*got_slot = page * ADRP_PAGE + imm12(ldr) * sizeof(u64);
	return fits_pattern(adrp, ADRP_X16) && fits_pattern(ldr, LDR_X17_FROM_X16) &&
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
	rule_start(rule, in_register(SP, is_first ? PUSHED_BY_PLT : 0), in_register(LR, 0), 0);
	return true;
}

/* As the register that is loaded or stored, 31 is the zero register and not sp. */
static void transfer(struct scan *scan, u32 i, unsigned int field, s64 offset)
{
	unsigned int reg = register_in(i, field);

	if (reg == SP)
		return;
	if (i & LOADS)
		scan_load(scan, reg, offset);
	else
		scan_store(scan, reg, offset);
}

static void access_stack(struct scan *scan, u32 i, s64 offset, u64 indexing)
{
	bool is_whole_integer = !(i & IS_VECTOR) && i & IS_64_BIT;
	s64 at = indexing == POST_INDEXED ? 0 : offset;

	if (is_whole_integer)
		transfer(scan, i, RT, at);
	if (is_whole_integer && fits_pattern(i, PAIR))
		transfer(scan, i, RT2, at + (s64)sizeof(u64));
	if (indexing == POST_INDEXED || indexing == PRE_INDEXED)
		scan->sp += offset;
}

/* In these fields too, 31 is the zero register. */
static void overwrite(struct scan *scan, u32 i, unsigned int field)
{
	if (register_in(i, field) != SP)
		scan_clobber(scan, register_in(i, field));
}

/* The registers that a load, an exclusive store or an atomic operation gives a result in. */
static void overwrite_results(struct scan *scan, u32 i)
{
	bool is_exclusive = fits_pattern(i, EXCLUSIVE), loads = i & LOADS;
	/* What would be a literal or a signed load of the largest size is a prefetch. */
	bool may_prefetch = size_field(i) == LARGEST_SIZE;

	if (i & IS_VECTOR)
		return;
	if (is_exclusive)
		overwrite(scan, i, RS);
	if (is_exclusive || fits_pattern(i, PAIR)) {
		if (loads)
			overwrite(scan, i, RT2);
	} else if (fits_pattern(i, LITERAL)) {
		loads = !may_prefetch;
	} else {
		loads |= (i & LOADS_SIGNED && !may_prefetch) || fits_pattern(i, ATOMIC);
	}
	if (loads)
		overwrite(scan, i, RT);
}

/* A pair's offset counts in the size of one of its registers. */
static s64 pair_offset(u32 i)
{
	s64 scale = i & IS_64_BIT ? sizeof(u64) : sizeof(u32);

	if (i & IS_VECTOR)
		scale = (s64)sizeof(u32) << size_field(i);
	return imm7(i) * scale;
}

static enum scan_step step_memory(struct scan *scan, u32 i)
{
	enum { SINGLE_INDEXING = 10, PAIR_INDEXING = 23 }; /* fields of two bits */
	unsigned int base = register_in(i, RN);
	bool on_stack = base == SP, single_moves = fits_pattern(i, SINGLE_WRITEBACK);
	bool has_several = fits_pattern(i, PAIR) || fits_pattern(i, STRUCTURE);

	if (on_stack && fits_pattern(i, PAIR)) {
		access_stack(scan, i, pair_offset(i), bit_field(i, PAIR_INDEXING, 2));
		if (!(i & IS_64_BIT))
			overwrite_results(scan, i);
	} else if (on_stack && fits_pattern(i, X_AT_IMM9)) {
		access_stack(scan, i, imm9(i), bit_field(i, SINGLE_INDEXING, 2));
	} else if (on_stack && fits_pattern(i, X_AT_IMM12)) {
		access_stack(scan, i, imm12(i) * (s64)sizeof(u64), UNINDEXED);
	} else {
		if (on_stack && single_moves)
			scan->sp += imm9(i);
		else if (single_moves || (has_several && i & WRITES_BACK))
			scan_clobber(scan, base);
		overwrite_results(scan, i);
	}
	return SCAN_NEXT;
}

static enum scan_step step_branch(struct scan *scan, u32 i, s64 *distance)
{
	enum { LINKS = 31 };

	if (i == RET || fits_pattern(i, RETAA_OR_RETAB))
		return SCAN_RETURN;
	if (fits_pattern(i, B_OR_BL)) {
		*distance = a64_imm26(i);
		if (!(i & BIT(LINKS)))
			return SCAN_JUMP;
		/* Outside the vdso a call may never return, and another function follow it. */
		scan_clobber(scan, LR);
		return scan->code->in_vdso ? SCAN_NEXT : SCAN_LOST;
	}
	if (fits_pattern(i, TBZ_OR_TBNZ)) {
		*distance = a64_imm14(i);
		return SCAN_EITHER;
	}
	if (fits_pattern(i, CBZ_OR_CBNZ) || fits_pattern(i, B_IF)) {
		*distance = a64_imm19(i);
		return SCAN_EITHER;
	}
	if (fits_pattern(i, MRS))
		overwrite(scan, i, RT);
	/* System instructions go on; jumps through a register and traps do not. */
	return fits_pattern(i, SYSTEM) || (i == SVC_0 && scan->code->in_vdso) ? SCAN_NEXT :
										SCAN_LOST;
}

/* All floating point and SIMD instructions do, but for smov, umov and conversions to an integer. */
static bool writes_vector(u32 i)
{
	enum { SCVTF = 2, UCVTF = 3, FMOV_FROM_INTEGER = 7 };
	u64 conversion = bit_field(i, 16, 3);

	if (fits_pattern(i, FLOAT_CONVERSION))
		return conversion == SCVTF || conversion == UCVTF ||
		       conversion == FMOV_FROM_INTEGER;
	return fits_pattern(i, SIMD_OR_FLOAT) && !fits_pattern(i, SMOV_OR_UMOV);
}

/* What an add or a sub of an immediate adds. */
static s64 addend(u32 i)
{
	enum { IS_SHIFTED = 1 << 22, SUBTRACTS = 1 << 30 };
	s64 amount = i & IS_SHIFTED ? imm12(i) << 12 : imm12(i);

	return i & SUBTRACTS ? -amount : amount;
}

static enum scan_step step(struct scan *scan, u32 i, s64 *distance)
{
	enum { SETS_FLAGS = 1 << 29 }; /* then a target of 31 is the zero register */
	unsigned int to = register_in(i, RT), from = register_in(i, RN);

	if (fits_pattern(i, BRANCH_OR_SYSTEM))
		return step_branch(scan, i, distance);
	if (fits_pattern(i, LOAD_OR_STORE))
		return step_memory(scan, i);
	if (fits_pattern(i, ADD_OR_SUB_IMMEDIATE) && (to == SP || from == SP)) {
		if (to != SP)
			scan_copy_stack(scan, to, addend(i));
		else if (from == SP)
			scan->sp += addend(i);
		else if (!scan_set_stack(scan, from, addend(i)))
			return SCAN_LOST;
	} else if (to != SP) {
		if (!writes_vector(i))
			scan_clobber(scan, to);
	} else if (fits_pattern(i, AND_IMMEDIATE)) {
		/* It aligns sp, which must later come back from the frame pointer. */
		scan->base = NO_REGISTER;
	} else if (!(i & SETS_FLAGS)) {
		return SCAN_LOST;
	}
	return SCAN_NEXT;
}

/* The header of a PLT begins by pushing two words; nothing else in it touches the stack. */
static void plt_rule(const struct code *code, struct rule *rule)
{
	s64 pushed = 0;

	for (u64 at = code->plt; at < code->pc && code->pc < code->plt + PLT_HEADER_SIZE; at += 4)
		if (code_u32(code, (s64)(at - code->pc)) == PUSH_X16_LR)
			pushed = PUSHED_BY_PLT;
	rule_start(rule, in_register(SP, pushed), in_register(LR, 0), RULE_KEEPS_ALL);
}

static bool missing_rule(const struct code *code, struct rule *rule)
{
	if (code->plt && code->exact) {
		plt_rule(code, rule);
		return true;
	}
	return (code->exact || code->in_vdso) &&
	       !scan_follows_system_call(code, BIT_PATTERN(~0U, SVC_0)) &&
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
		rule->stack_pointer = from_cfa(PUSHED_BY_PLT);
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
	.preserved = BIT(LR) - BIT(X19),
	.address_widths = address_widths,
	.chain_style = CHAIN_LACKS_LINK,
	.plt_alignment = 4,
	.plt_entry = plt_entry,
	.early_rule = early_rule,
	.missing_rule = missing_rule,
	.repair_rule = repair_rule,
	.step = step,
};
