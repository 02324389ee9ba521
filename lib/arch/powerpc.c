// SPDX-License-Identifier: LGPL-2.1-or-later
/* ppc64, in both byte orders and both ELF ABIs, and ppc32. */
#include <elf.h>

#include "arch/scan.h"

enum { SP = 1, R14 = 14, FRAME_POINTER = 31, NIP = 32, CTR = 35, LINK = 36 };

enum { SIGNAL_REGISTERS_64 = 144 + 232, SIGNAL_POINTER_32 = 80 + 128 + 48 };

enum opcode {
	COMPARE_LOGICAL = 10,
	COMPARE_SIGNED = 11,
	ADDI = 14,
	ADDIS = 15,
	BRANCH_IF = 16,
	SYSTEM_CALL = 17,
	BRANCH = 18,
	BRANCH_REGISTER = 19,
	EXTENDED = 31,
	LWZ = 32,
	STW = 36,
	STWU = 37,
	LFS = 48,
	STFDU = 55,
	LD = 58,
	STD = 62,
	OR = 444, /* of the extended ones */
};

#define NOP 0x60000000
#define SC 0x44000002
#define LI_RT_SIGRETURN 0x380000ac
#define POP_FRAME 0x38210000 /* addi r1, r1, size */
#define LOAD_SAVED_LINK 0xe8010010 /* ld r0, 16(r1) */
#define LOAD_LAST_ARGUMENT 0xe941fff0 /* ld r10, -16(r1) */
#define RESOLVER_TAIL 64 /* bytes, from the first of those to the jump at the end */
#define BLR 0x4e800020
#define BCTR 0x4e800420
#define BCL_NEXT 0x429f0005
#define MFLR 0x7c0802a6
#define MTLR 0x7c0803a6
#define MTCTR 0x7c0903a6
#define TARGET_FIELD 0x03e00000U

#define REGISTER_NAMES                                                                           \
	"r0 r1 r2 r3 r4 r5 r6 r7 r8 r9 r10 r11 r12 r13 r14 r15 r16 r17 r18 r19 r20 r21 r22 r23 " \
	"r24 r25 r26 r27 r28 r29 r30 r31 nip msr orig_r3 ctr link xer ccr softe trap dar dsisr " \
	"sier mmcra mmcr0 mmcr1 mmcr2 mmcr3 sier2 sier3 pmc1 pmc2 pmc3 pmc4 pmc5 pmc6 sdar siar"

static const struct register_range registers[] = { { 0, 0, 32 }, { 65, LINK, 1 }, { 0 } };

/*
 * A call stub jumps to an address that it loads from a table at a fixed offset. A switch statement,
 * which also ends in bctr but does not leave its function, computes the address or indexes for it.
 */
static bool is_call_stub(const struct scan *scan)
{
	s64 here = scan_offset(scan);
	u32 source = NO_REGISTER;

	for (s64 back = 1; back <= 10; back++) {
		u32 i = code_u32(scan->code, here - 4 * back), target = i >> 21 & 31;

		if (source == NO_REGISTER && (i & ~TARGET_FIELD) == MTCTR)
			source = target;
		else if (target == source && i >> 26 != STD && i >> 26 != STW)
			return i >> 26 == LD || i >> 26 == LWZ;
	}
	return false;
}

static enum scan_step step_branch(struct scan *scan, u32 i, s64 *distance)
{
	bool links = i & 1;

	if (i == BCL_NEXT) {
		scan_clobber(scan, LINK);
		return SCAN_NEXT;
	}
	if (i >> 26 == BRANCH_REGISTER) {
		u32 operation = i >> 1 & 1023;

		if (operation != (BLR >> 1 & 1023) && operation != (BCTR >> 1 & 1023))
			return SCAN_NEXT;
		if (links)
			return SCAN_LOST;
		return operation == (BLR >> 1 & 1023) || is_call_stub(scan) ? SCAN_RETURN :
									      SCAN_LOST;
	}
	*distance = sign_extend(i & ~3U, i >> 26 == BRANCH ? 26 : 16);
	return i & 3 ? SCAN_LOST : i >> 26 == BRANCH ? SCAN_JUMP : SCAN_EITHER;
}

static void step_extended(struct scan *scan, u32 i, unsigned int target, unsigned int base)
{
	u32 operation = i >> 1 & 1023;

	if ((i & ~TARGET_FIELD) == MFLR) {
		scan->value[target] = scan->value[LINK];
	} else if ((i & ~TARGET_FIELD) == MTLR) {
		scan->value[LINK] = scan->value[target];
	} else if (operation == OR && target == SP && (i >> 11 & 31) == SP) {
		scan_copy_stack(scan, base, 0);
	} else if ((i & ~TARGET_FIELD) == MTCTR || operation == 0 || operation == 32) {
		return;
	} else if (operation == 266 || operation == 40) { /* add, subf */
		scan_clobber(scan, target);
	} else {
		scan_clobber(scan, target);
		scan_clobber(scan, base);
	}
}

static enum scan_step step(struct scan *scan, u32 i, s64 *distance)
{
	unsigned int opcode = i >> 26, target = i >> 21 & 31, base = i >> 16 & 31;
	bool wide = opcode == LD || opcode == STD;
	s64 offset = sign_extend(wide ? i & ~3U : i, 16);
	bool whole_register = wide == (scan->arch->word_size == 8);

	if (opcode == BRANCH_IF || opcode == BRANCH || opcode == BRANCH_REGISTER)
		return step_branch(scan, i, distance);
	if (opcode == STW || opcode == STWU || opcode == STD) {
		bool updates = wide ? i & 1 : opcode == STWU;

		if (base == SP && whole_register)
			scan_store(scan, target, offset);
		else if (base == FRAME_POINTER && whole_register)
			scan_store_at(scan, target, scan->value[base], offset);
		if (updates && base == SP)
			scan->sp += offset;
		else if (updates)
			scan_clobber(scan, base);
	} else if ((opcode == LWZ || (opcode == LD && !(i & 3))) && base == SP && whole_register) {
		scan_load(scan, target, offset);
	} else if (opcode == ADDI && target == SP && base == SP) {
		scan->sp += offset;
	} else if ((opcode == LD && i & 1) || (opcode >= LFS && opcode <= STFDU && opcode & 1)) {
		/* These update their base. */
		scan_clobber(scan, base);
		if (opcode == LD)
			scan_clobber(scan, target);
	} else if (opcode == LWZ || opcode == LD || opcode == ADDI || opcode == ADDIS) {
		scan_clobber(scan, target);
	} else if (opcode == EXTENDED) {
		step_extended(scan, i, target, base);
	} else if (opcode == SYSTEM_CALL) {
		return SCAN_LOST;
	} else if (i != NOP && opcode != COMPARE_LOGICAL && opcode != COMPARE_SIGNED &&
		   (opcode < LFS || opcode > STFDU)) {
		scan_clobber(scan, target);
		scan_clobber(scan, base);
	}
	return SCAN_NEXT;
}

/*
 * The kernel's trampolines have call frame information, and an emulator's have not. They are
 * "li r0, 172; sc", under a frame that has the registers in it or, with 32 bits, a pointer to them.
 */
static bool trampoline_rule(const struct code *code, struct rule *rule)
{
	s64 start = code->exact && code_u32(code, 0) == SC ? -4 : 0, word = code->format.word_size;

	if (code_u32(code, start) != LI_RT_SIGRETURN || code_u32(code, start + 4) != SC)
		return false;
	rule_start(rule,
		   word == 8 ? in_register(SP, SIGNAL_REGISTERS_64) :
			       at_register(SP, SIGNAL_POINTER_32),
		   at_cfa(word * NIP), RULE_SIGNAL);
	rule->stack_pointer = at_cfa(word * SP);
	for (unsigned int reg = 0; reg < NIP; reg++)
		if (reg != SP)
			rule_save(rule, reg, at_cfa(word * reg));
	rule_save(rule, LINK, at_cfa(word * LINK));
	return true;
}

/* Newer versions of ppc64's resolver pop the frame first, and restore the arguments after that. */
static bool is_after_early_pop(const struct code *code)
{
	for (s64 back = 0; back < RESOLVER_TAIL; back += 4) {
		if (back && code_u32(code, -back) == BCTR)
			break;
		if (code_u32(code, -back) == LOAD_SAVED_LINK &&
		    code_u32(code, 4 - back) == LOAD_LAST_ARGUMENT)
			return code_u32(code, -4 - back) >> 15 == POP_FRAME >> 15;
	}
	return false;
}

/* glibc's _dl_runtime_resolve has no row for its last instructions, when its frame is gone. */
static bool early_rule(const struct code *code, struct rule *rule)
{
	if (!code->exact)
		return false;
	if (is_after_early_pop(code)) {
		rule_start(rule, in_register(SP, 0), at_cfa(arch_ppc64.back_chain_link), 0);
		return true;
	}
	rule_start(rule, in_register(SP, 0), in_register(LINK, 0), 0);
	return code_u32(code, 0) == BCTR && code_u32(code, -4) >> 15 == POP_FRAME >> 15;
}

/* A function that has called has a frame, which begins with the address of its caller's. */
static bool missing_rule(const struct code *code, struct rule *rule)
{
	const struct arch *arch = code->format.word_size == 8 ? &arch_ppc64 : &arch_ppc32;

	if (trampoline_rule(code, rule))
		return true;
	if (code->exact)
		return !scan_follows_system_call(code, 63U << 26, SYSTEM_CALL << 26) &&
		       scan_rule(arch, code, step, rule);
	rule_start(rule, at_register(SP, 0), at_cfa(arch->back_chain_link), RULE_KEEPS_NONE);
	return true;
}

const struct arch arch_ppc32 = {
	.name = "ppc32",
	.unames = "ppc ppcle powerpc",
	.machine = EM_PPC,
	.word_size = 4,
	.register_names = REGISTER_NAMES,
	.dwarf_to_perf = registers,
	.program_counter = NIP,
	.stack_pointer = SP,
	.link_register = LINK,
	.preserved = BIT(32) - BIT(R14),
	.back_chain_link = 4,
	.chain_style = CHAIN_HAS_LINK,
	.early_rule = early_rule,
	.missing_rule = missing_rule,
	.step = step,
};

/* From Power10 on, a word with the primary opcode 1 is a prefix to the next. */
static unsigned int instruction_size(struct cursor code, unsigned int mode)
{
	enum { OPCODE_SHIFT = 26, PREFIX_OPCODE = 1 };

	(void)mode;
	return cursor_u32(&code) >> OPCODE_SHIFT == PREFIX_OPCODE ? sizeof(u64) : sizeof(u32);
}

const struct arch arch_ppc64 = {
	.name = "ppc64",
	.unames = "ppc64* powerpc64*",
	.machine = EM_PPC64,
	.word_size = 8,
	.compat = &arch_ppc32,
	.register_names = REGISTER_NAMES,
	.dwarf_to_perf = registers,
	.program_counter = NIP,
	.stack_pointer = SP,
	.link_register = LINK,
	.preserved = BIT(32) - BIT(R14),
	.back_chain_link = 16,
	.saves_below_sp = true,
	.chain_style = CHAIN_HAS_LINK,
	.descriptor_section = ".opd",
	.early_rule = early_rule,
	.missing_rule = missing_rule,
	.step = step,
	.instruction_size = instruction_size,
};
