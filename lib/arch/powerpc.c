// SPDX-License-Identifier: LGPL-2.1-or-later
/* ppc64, in both byte orders and both ELF ABIs, and ppc32. The encodings are the Power ISA's. */
#include <elf.h>

#include "arch/scan.h"
#include "base/bit_pattern.h"

enum { SP = 1, R14 = 14, FRAME_POINTER = 31, NIP = 32, CTR = 35, LINK = 36 };

enum { DWARF_LINK = 65 };

/* From the stack pointer of a signal handler's caller: the registers, or a pointer to them. */
enum { SIGNAL_REGISTERS_64 = 144 + 232, SIGNAL_POINTER_32 = 80 + 128 + 48 };

enum opcode {
	PREFIX = 1,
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
};

/* The extended opcodes of BRANCH_REGISTER, and of EXTENDED. */
enum { TO_LINK = 16, TO_CTR = 528 };
enum { CMP = 0, CMPL = 32, SUBF = 40, ADD = 266, OR = 444 };

/* Where an instruction has its opcode, and names its registers. A store's RS is where RT is. */
enum { OPCODE_SHIFT = 26, RT = 21, RA = 16, RB = 11 };
/* The lowest two bits of a branch, and of LD and STD. */
enum { LINKS = 1, IS_ABSOLUTE = 2 };
enum { UPDATES = 1, VARIANT = 3 };

#define POP_FRAME BIT_PATTERN(0xffff8000, 0x38210000) /* addi r1, r1, size */
#define MFLR BIT_PATTERN(0xfc1fffff, 0x7c0802a6)
#define MTLR BIT_PATTERN(0xfc1fffff, 0x7c0803a6)
#define MTCTR BIT_PATTERN(0xfc1fffff, 0x7c0903a6)
#define ANY_SYSTEM_CALL BIT_PATTERN(0xfc000000, SYSTEM_CALL << OPCODE_SHIFT)

#define NOP 0x60000000
#define SC 0x44000002
#define LI_RT_SIGRETURN 0x380000ac
#define LOAD_SAVED_LINK 0xe8010010 /* ld r0, 16(r1) */
#define LOAD_LAST_ARGUMENT 0xe941fff0 /* ld r10, -16(r1) */
#define RESOLVER_TAIL 64 /* bytes, from the first of those to the jump at the end */
#define BCTR 0x4e800420
#define BCL_NEXT 0x429f0005 /* reads the pc, by a call to the next instruction */

#define REGISTER_NAMES                                                                           \
	"r0 r1 r2 r3 r4 r5 r6 r7 r8 r9 r10 r11 r12 r13 r14 r15 r16 r17 r18 r19 r20 r21 r22 r23 " \
	"r24 r25 r26 r27 r28 r29 r30 r31 nip msr orig_r3 ctr link xer ccr softe trap dar dsisr " \
	"sier mmcra mmcr0 mmcr1 mmcr2 mmcr3 sier2 sier3 pmc1 pmc2 pmc3 pmc4 pmc5 pmc6 sdar siar"

static const struct register_range registers[] = {
	{ .count = NIP },
	{ .dwarf = DWARF_LINK, .perf = LINK, .count = 1 },
	{ 0 },
};

static unsigned int opcode_of(u32 i)
{
	return i >> OPCODE_SHIFT;
}

static unsigned int extended_opcode_of(u32 i)
{
	return (unsigned int)bit_field(i, 1, 10);
}

static unsigned int register_in(u32 i, unsigned int field)
{
	return (unsigned int)bit_field(i, field, 5);
}

/*
 * A call stub jumps to an address that it loads from a table at a fixed offset. A switch statement,
 * which also ends in bctr but does not leave its function, computes the address or indexes for it.
 */
static bool is_call_stub(const struct scan *scan)
{
	enum { LONGEST_STUB = 10 }; /* in instructions */
	s64 here = scan_offset(scan);
	u32 source = NO_REGISTER;

	for (s64 back = 1; back <= LONGEST_STUB; back++) {
		u32 i = code_u32(scan->code, here - 4 * back);
		unsigned int opcode = opcode_of(i), target = register_in(i, RT);

		if (source == NO_REGISTER && fits_pattern(i, MTCTR))
			source = target;
		else if (target == source && opcode != STD && opcode != STW)
			return opcode == LD || opcode == LWZ;
	}
	return false;
}

static enum scan_step step_branch_to_register(const struct scan *scan, u32 i)
{
	unsigned int operation = extended_opcode_of(i);

	if (operation != TO_LINK && operation != TO_CTR)
		return SCAN_NEXT;
	if (i & LINKS)
		return SCAN_LOST;
	return operation == TO_LINK || is_call_stub(scan) ? SCAN_RETURN : SCAN_LOST;
}

static enum scan_step step_branch(struct scan *scan, u32 i, s64 *distance)
{
	bool always = opcode_of(i) == BRANCH;
	unsigned int distance_bits = always ? 26 : 16;

	if (i == BCL_NEXT) {
		scan_clobber(scan, LINK);
		return SCAN_NEXT;
	}
	if (opcode_of(i) == BRANCH_REGISTER)
		return step_branch_to_register(scan, i);
	*distance = sign_extend(i & ~(u32)(LINKS | IS_ABSOLUTE), distance_bits);
	if (i & (LINKS | IS_ABSOLUTE))
		return SCAN_LOST;
	return always ? SCAN_JUMP : SCAN_EITHER;
}

/* One that is not known here may write to RT or to RA, so both are forgotten. */
static void step_extended(struct scan *scan, u32 i, unsigned int target, unsigned int base)
{
	unsigned int operation = extended_opcode_of(i);

	if (fits_pattern(i, MFLR)) {
		scan->value[target] = scan->value[LINK];
	} else if (fits_pattern(i, MTLR)) {
		scan->value[LINK] = scan->value[target];
	} else if (operation == OR && target == SP && register_in(i, RB) == SP) {
		scan_copy_stack(scan, base, 0);
	} else if (fits_pattern(i, MTCTR) || operation == CMP || operation == CMPL) {
		return;
	} else if (operation == ADD || operation == SUBF) {
		scan_clobber(scan, target);
	} else {
		scan_clobber(scan, target);
		scan_clobber(scan, base);
	}
}

static enum scan_step step(struct scan *scan, u32 i, s64 *distance)
{
	unsigned int opcode = opcode_of(i), target = register_in(i, RT), base = register_in(i, RA);
	bool wide = opcode == LD || opcode == STD;
	bool accesses_float = opcode >= LFS && opcode <= STFDU;
	bool is_plain_load = opcode == LWZ || (opcode == LD && !(i & VARIANT));
	s64 offset = sign_extend(wide ? i & ~(u32)VARIANT : i, 16);
	bool whole_register = wide == (scan->arch->word_size == 8);

	if (opcode == BRANCH_IF || opcode == BRANCH || opcode == BRANCH_REGISTER)
		return step_branch(scan, i, distance);
	if (opcode == STW || opcode == STWU || opcode == STD) {
		bool updates = wide ? i & UPDATES : opcode == STWU;

		if (base == SP && whole_register)
			scan_store(scan, target, offset);
		else if (base == FRAME_POINTER && whole_register)
			scan_store_at(scan, target, scan->value[base], offset);
		if (updates && base == SP)
			scan->sp += offset;
		else if (updates)
			scan_clobber(scan, base);
	} else if (is_plain_load && base == SP && whole_register) {
		scan_load(scan, target, offset);
	} else if (opcode == ADDI && target == SP && base == SP) {
		scan->sp += offset;
	} else if ((opcode == LD && i & UPDATES) || (accesses_float && opcode & UPDATES)) {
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
		   !accesses_float) {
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
	struct location saved = word == sizeof(u64) ? in_register(SP, SIGNAL_REGISTERS_64) :
						      at_register(SP, SIGNAL_POINTER_32);

	if (code_u32(code, start) != LI_RT_SIGRETURN || code_u32(code, start + 4) != SC)
		return false;
	rule_start(rule, saved, at_cfa(word * NIP), RULE_SIGNAL);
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
			return fits_pattern(code_u32(code, -4 - back), POP_FRAME);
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
	return code_u32(code, 0) == BCTR && fits_pattern(code_u32(code, -4), POP_FRAME);
}

/* A function that has called has a frame, which begins with the address of its caller's. */
static bool missing_rule(const struct code *code, struct rule *rule)
{
	const struct arch *arch = code->format.word_size == 8 ? &arch_ppc64 : &arch_ppc32;

	if (trampoline_rule(code, rule))
		return true;
	if (code->exact)
		return !scan_follows_system_call(code, ANY_SYSTEM_CALL) &&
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
	.preserved = BIT(NIP) - BIT(R14),
	.back_chain_link = 4,
	.chain_style = CHAIN_HAS_LINK,
	.early_rule = early_rule,
	.missing_rule = missing_rule,
	.step = step,
};

/* From Power10 on, a word can be a prefix to the next. */
static unsigned int instruction_size(struct cursor code, unsigned int mode)
{
	(void)mode;
	return opcode_of(cursor_u32(&code)) == PREFIX ? sizeof(u64) : sizeof(u32);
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
	.preserved = BIT(NIP) - BIT(R14),
	.back_chain_link = 16,
	.saves_below_sp = true,
	.chain_style = CHAIN_HAS_LINK,
	.descriptor_section = ".opd",
	.early_rule = early_rule,
	.missing_rule = missing_rule,
	.step = step,
	.instruction_size = instruction_size,
};
