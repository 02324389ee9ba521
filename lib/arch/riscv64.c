// SPDX-License-Identifier: LGPL-2.1-or-later
/*
 * 64-bit RISC-V. The encodings are those of the unprivileged ISA manual ("RV32/64G Instruction Set
 * Listings" and "RVC Instruction Set Listings"); the PLT and the registers are the ELF psABI's.
 *
 * Before version 13, gcc made no unwind tables here unless asked, so whole systems lack them. The
 * scan therefore also follows code from a return address, and across calls.
 */
#include <elf.h>

#include "arch/scan.h"

/* perf numbers x1 to x31 as the ISA does, and has the pc in the place of x0. */
enum {
	X0 = 0,
	PC = 0,
	RA,
	SP,
	GP,
	TP,
	T0,
	T1,
	T2,
	S0,
	S1,
	A0,
	S2 = 18,
	S11 = 27,
	T3,
	REGISTERS = 32
};
/* What the scan calls x0. It holds a constant as an offset from this register. */
enum { ZERO = REGISTERS };

#define CALLEE_SAVED (BIT(S0) | BIT(S1) | (BIT(S11 + 1) - BIT(S2)))
#define PRESERVED (CALLEE_SAVED | BIT(GP) | BIT(TP))

enum major_opcode {
	LOAD = 0x03,
	LOAD_FP = 0x07,
	MISC_MEM = 0x0f,
	OP_IMM = 0x13,
	AUIPC = 0x17,
	OP_IMM_32 = 0x1b,
	STORE = 0x23,
	STORE_FP = 0x27,
	AMO = 0x2f,
	OP = 0x33,
	LUI = 0x37,
	OP_32 = 0x3b,
	MADD = 0x43,
	MSUB = 0x47,
	NMSUB = 0x4b,
	NMADD = 0x4f,
	OP_FP = 0x53,
	OP_V = 0x57,
	BRANCH = 0x63,
	JALR = 0x67,
	JAL = 0x6f,
	SYSTEM = 0x73,
};

/* Of a compressed instruction: its bits 15 to 13, and then its bits 1 and 0. */
enum compressed_opcode {
	C_ADDI4SPN = 0x00,
	C_ADDI = 0x01,
	C_SLLI = 0x02,
	C_ADDIW = 0x05,
	C_LW = 0x08,
	C_LI = 0x09,
	C_LWSP = 0x0a,
	C_LD = 0x0c,
	C_LUI_ADDI16SP = 0x0d,
	C_LDSP = 0x0e,
	C_BYTE_ACCESS = 0x10,
	C_ARITHMETIC = 0x11,
	C_JR_MV_ADD = 0x12,
	C_J = 0x15,
	C_BEQZ = 0x19,
	C_BNEZ = 0x1d,
	C_SDSP = 0x1e,
};

enum { NOT_COMPRESSED = 3 }; /* in bits 1 and 0 */

/* The fields of a full instruction, as the last two arguments of field(). */
#define OPCODE 0, 7
#define RD 7, 5
#define FUNCT3 12, 3
#define RS1 15, 5
#define RS2 20, 5
#define FUNCT7 25, 7
#define FUNCT6 26, 6
#define FUNCT5 27, 5
/* And those of a compressed one. */
#define C_RS2 2, 5
#define C_NARROW_RD 2, 3
#define C_NARROW_RS1 7, 3

/* Values of the fields funct3, funct5, funct6 and funct7. */
enum { F3_ADD = 0, F3_PRIVILEGED = 0, F3_OPMVV = 2, F3_DOUBLEWORD = 3, F3_VSET = 7 };
enum { F5_COMPARE = 0x14, F5_TO_INTEGER = 0x18, F5_MOVE_TO_INTEGER = 0x1c };
enum { F6_VECTOR_TO_INTEGER = 0x10, F7_ADD = 0, F7_SUB = 0x20 };

#define ECALL 0x00000073
#define UNIMP 0xc0001073
#define LI_A7_RT_SIGRETURN 0x08b00893
/* The lower halves of a PLT entry's instructions, which are the same in every entry. */
#define LANDING_PAD 0x017
#define AUIPC_T3 0xe17
#define LD_T3_FROM_T3 0xe3e03
#define UPPER_IMMEDIATE 0xfffff000
#define IMMEDIATE 0xfff00000

/* glibc's _dl_runtime_resolve: "c.sdsp ra, 72" and "c.sdsp a0, 8" follow its first instruction. */
#define RESOLVER_FIRST_STORES 0xe42ae486
#define C_JR_T1 0x8302
enum { RESOLVER_SIZE = 94 };

/* In the kernel's struct rt_sigframe, after the siginfo: the pc, and x1 to x31. */
enum { SIGNAL_REGISTERS = 304 };

/* What an instruction does, as far as a scan cares. */
struct effect {
	enum {
		NOTHING,
		UNKNOWN, /* a trap, or an instruction that is not known here */
		OVERWRITE, /* @to */
		ADD_CONSTANT, /* to = from + amount */
		ADD, /* to = from + amount * other, where the amount is 1 or -1 */
		LOAD_WORD, /* to = [from + amount] */
		STORE_WORD, /* [from + amount] = other */
		BRANCH_BY, /* perhaps to pc + amount */
		JUMP_BY, /* to pc + amount; @to gets the return address */
		JUMP_TO, /* to from + amount; the same */
	} kind;
	unsigned int to, from, other;
	s64 amount;
};

/* The @width bits of @i from bit @from on, moved to bit @to. Immediates are scattered. */
static u64 piece(u32 i, unsigned int from, unsigned int width, unsigned int to)
{
	return bit_field(i, from, width) << to;
}

static unsigned int field(u32 i, unsigned int from, unsigned int width)
{
	return (unsigned int)bit_field(i, from, width);
}

static s64 upper_immediate(u32 i)
{
	return sign_extend(i & UPPER_IMMEDIATE, 32);
}

static s64 immediate(u32 i)
{
	return sign_extend(bit_field(i, 20, 12), 12);
}

static s64 store_offset(u32 i)
{
	return sign_extend(piece(i, 25, 7, 5) | piece(i, 7, 5, 0), 12);
}

static s64 branch_distance(u32 i)
{
	u64 low = piece(i, 25, 6, 5) | piece(i, 8, 4, 1);

	return sign_extend(piece(i, 31, 1, 12) | piece(i, 7, 1, 11) | low, 13);
}

static s64 jump_distance(u32 i)
{
	u64 low = piece(i, 20, 1, 11) | piece(i, 21, 10, 1);

	return sign_extend(piece(i, 31, 1, 20) | piece(i, 12, 8, 12) | low, 21);
}

static struct effect with(struct effect effect, int kind, s64 amount)
{
	effect.kind = kind;
	effect.amount = amount;
	return effect;
}

/* Of a floating-point or vector operation. */
static bool writes_integer(u32 i)
{
	unsigned int funct3 = field(i, FUNCT3), funct5 = field(i, FUNCT5);

	if (field(i, OPCODE) == OP_FP)
		return funct5 == F5_COMPARE || funct5 == F5_TO_INTEGER ||
		       funct5 == F5_MOVE_TO_INTEGER;
	return funct3 == F3_VSET ||
	       (funct3 == F3_OPMVV && field(i, FUNCT6) == F6_VECTOR_TO_INTEGER);
}

static struct effect decode(u32 i)
{
	unsigned int funct3 = field(i, FUNCT3), funct7 = field(i, FUNCT7);
	struct effect e = {
		.kind = OVERWRITE,
		.to = field(i, RD),
		.from = field(i, RS1),
		.other = field(i, RS2),
	};

	switch (field(i, OPCODE)) {
	case LOAD:
		return funct3 == F3_DOUBLEWORD ? with(e, LOAD_WORD, immediate(i)) : e;
	case STORE:
		return with(e, funct3 == F3_DOUBLEWORD ? STORE_WORD : NOTHING, store_offset(i));
	case OP_IMM:
	case OP_IMM_32: /* addiw only ever helps to make a constant that fits */
		return funct3 == F3_ADD ? with(e, ADD_CONSTANT, immediate(i)) : e;
	case LUI:
		e.from = X0;
		return with(e, ADD_CONSTANT, upper_immediate(i));
	case OP:
		if (funct3 != F3_ADD || (funct7 != F7_ADD && funct7 != F7_SUB))
			return e;
		return with(e, ADD, funct7 == F7_SUB ? -1 : 1);
	case AUIPC:
	case AMO:
	case OP_32:
		return e;
	case OP_FP:
	case OP_V:
		return writes_integer(i) ? e : with(e, NOTHING, 0);
	case LOAD_FP:
	case STORE_FP:
	case MISC_MEM:
	case MADD:
	case MSUB:
	case NMSUB:
	case NMADD:
		return with(e, NOTHING, 0);
	case BRANCH:
		return with(e, BRANCH_BY, branch_distance(i));
	case JAL:
		return with(e, JUMP_BY, jump_distance(i));
	case JALR:
		return with(e, JUMP_TO, immediate(i));
	case SYSTEM:
		if (i == ECALL)
			return (struct effect){ .kind = OVERWRITE, .to = A0 };
		return funct3 == F3_PRIVILEGED || i == UNIMP ? with(e, UNKNOWN, 0) : e;
	default:
		return with(e, UNKNOWN, 0);
	}
}

/* c.jr, c.jalr, c.mv, c.add and c.ebreak. */
static struct effect decode_compressed_registers(u32 i, struct effect e)
{
	bool second_form = i & BIT(12);

	if (e.other) {
		e.from = second_form ? e.to : X0;
		return with(e, ADD, 1);
	}
	e.to = second_form ? RA : X0;
	return with(e, e.from == X0 ? UNKNOWN : JUMP_TO, 0);
}

static s64 compressed_stack_adjustment(u32 i)
{
	u64 low = piece(i, 5, 1, 6) | piece(i, 2, 1, 5) | piece(i, 6, 1, 4);

	return sign_extend(piece(i, 12, 1, 9) | piece(i, 3, 2, 7) | low, 10);
}

static s64 compressed_stack_address(u32 i)
{
	return (s64)(piece(i, 7, 4, 6) | piece(i, 11, 2, 4) | piece(i, 5, 1, 3) |
		     piece(i, 6, 1, 2));
}

static s64 compressed_branch_distance(u32 i)
{
	u64 low = piece(i, 2, 1, 5) | piece(i, 10, 2, 3) | piece(i, 3, 2, 1);

	return sign_extend(piece(i, 12, 1, 8) | piece(i, 5, 2, 6) | low, 9);
}

static s64 compressed_jump_distance(u32 i)
{
	u64 high = piece(i, 12, 1, 11) | piece(i, 8, 1, 10) | piece(i, 9, 2, 8) | piece(i, 6, 1, 7);
	u64 low = piece(i, 7, 1, 6) | piece(i, 2, 1, 5) | piece(i, 11, 1, 4) | piece(i, 3, 3, 1);

	return sign_extend(high | low, 12);
}

/* A field of three bits names one of the eight registers from s0 on. */
static struct effect decode_compressed(u32 i)
{
	s64 small = sign_extend(piece(i, 12, 1, 5) | piece(i, 2, 5, 0), 6);
	unsigned int reg = field(i, RD);
	struct effect e = { .kind = OVERWRITE, .to = reg, .from = reg, .other = field(i, C_RS2) };
	struct effect narrow = { .kind = OVERWRITE, .to = S0 + field(i, C_NARROW_RD), .from = SP };

	switch (piece(i, 13, 3, 2) | piece(i, 0, 2, 0)) {
	case C_ADDI4SPN:
		if (!compressed_stack_address(i))
			return with(e, UNKNOWN, 0);
		return with(narrow, ADD_CONSTANT, compressed_stack_address(i));
	case C_LW:
	case C_LD:
		return narrow;
	case C_BYTE_ACCESS:
		return i & BIT(11) ? with(e, NOTHING, 0) : narrow;
	case C_ADDI:
	case C_ADDIW:
		return with(e, ADD_CONSTANT, small);
	case C_LI:
		e.from = X0;
		return with(e, ADD_CONSTANT, small);
	case C_LUI_ADDI16SP:
		if (reg == SP)
			return with(e, ADD_CONSTANT, compressed_stack_adjustment(i));
		e.from = X0;
		/* With a zero it is a hint, such as the shadow stack's check of ra. */
		return with(e, small ? ADD_CONSTANT : NOTHING, small * 4096);
	case C_ARITHMETIC:
		e.to = S0 + field(i, C_NARROW_RS1);
		return e;
	case C_SLLI:
	case C_LWSP:
		return e;
	case C_LDSP:
		e.from = SP;
		return with(e, LOAD_WORD,
			    (s64)(piece(i, 2, 3, 6) | piece(i, 12, 1, 5) | piece(i, 5, 2, 3)));
	case C_SDSP:
		e.from = SP;
		return with(e, STORE_WORD, (s64)(piece(i, 7, 3, 6) | piece(i, 10, 3, 3)));
	case C_JR_MV_ADD:
		return decode_compressed_registers(i, e);
	case C_J:
		e.to = X0;
		return with(e, JUMP_BY, compressed_jump_distance(i));
	case C_BEQZ:
	case C_BNEZ:
		return with(e, BRANCH_BY, compressed_branch_distance(i));
	default: /* the other stores, and the loads of floating-point registers */
		return with(e, NOTHING, 0);
	}
}

static struct location value_of(const struct scan *scan, unsigned int reg)
{
	if (reg == SP && scan->base == NO_REGISTER)
		return (struct location){ .kind = LOCATION_UNKNOWN };
	if (reg == SP)
		return in_register(scan->base, scan->sp);
	return scan->value[reg == X0 ? ZERO : reg];
}

static bool is_sum(struct location value)
{
	return is_in_register(&value);
}

static bool is_constant(struct location value)
{
	return is_sum(value) && value.base == ZERO;
}

static struct location plus(struct location value, s64 amount)
{
	s64 offset = value.offset + amount;

	if (!amount)
		return value;
	if (!is_sum(value) || offset != (s32)offset)
		return (struct location){ .kind = LOCATION_UNKNOWN };
	return in_register(value.base, offset);
}

/* A stack pointer that is lost, as after alloca(), comes back from the frame pointer. */
static void assign(struct scan *scan, unsigned int reg, struct location value)
{
	if (reg == SP) {
		scan->base = is_sum(value) && !is_constant(value) ? value.base : NO_REGISTER;
		scan->sp = value.offset;
	} else if (reg != X0) {
		scan->value[reg] = value;
	}
}

static void forget(struct scan *scan, unsigned int reg)
{
	assign(scan, reg, (struct location){ .kind = LOCATION_UNKNOWN });
}

static void add_registers(struct scan *scan, const struct effect *e)
{
	struct location first = value_of(scan, e->from), second = value_of(scan, e->other);

	if (is_constant(second))
		assign(scan, e->to, plus(first, e->amount * second.offset));
	else if (is_constant(first) && e->amount > 0)
		assign(scan, e->to, plus(second, first.offset));
	else
		forget(scan, e->to);
}

/* Only what a function saves for its caller is followed through the stack. */
static bool is_save_slot(const struct scan *scan, unsigned int reg, unsigned int base)
{
	return base == SP && scan->base != NO_REGISTER && (CALLEE_SAVED | BIT(RA)) & BIT(reg);
}

/*
 * A call may never return, and another function may follow it. That gives no false rule: the other
 * function returns through the ra that is forgotten here, or through its own copy of that.
 */
static enum scan_step call(struct scan *scan)
{
	for (unsigned int reg = RA; reg < REGISTERS; reg++)
		if (reg != SP && !(PRESERVED & BIT(reg)))
			forget(scan, reg);
	scan->has_called = true;
	return SCAN_NEXT;
}

/* Any other jump through a register may be a "switch", whose frame is still there. */
static enum scan_step jump_to_register(struct scan *scan, const struct effect *e, s64 *distance)
{
	u32 before = code_u32(scan->code, scan_offset(scan) - 4);
	bool ends_plt_entry = e->to == T1 && (before & ~IMMEDIATE) == LD_T3_FROM_T3;

	if (e->to == RA)
		return call(scan);
	if (ends_plt_entry || (e->to == X0 && e->from == RA && !e->amount))
		return SCAN_RETURN;
	if (e->to != X0 || field(before, OPCODE) != AUIPC || field(before, RD) != e->from)
		return SCAN_LOST;
	*distance = upper_immediate(before) + e->amount - 4;
	return SCAN_JUMP;
}

static enum scan_step step(struct scan *scan, u32 i, s64 *distance)
{
	bool is_compressed = field(i, 0, 2) != NOT_COMPRESSED;
	struct effect e = is_compressed ? decode_compressed(i) : decode(i);

	scan->size = is_compressed ? 2 : 4;
	*distance = e.amount;
	switch (e.kind) {
	case NOTHING:
		break;
	case UNKNOWN:
		return SCAN_LOST;
	case OVERWRITE:
		forget(scan, e.to);
		break;
	case ADD_CONSTANT:
		assign(scan, e.to, plus(value_of(scan, e.from), e.amount));
		break;
	case ADD:
		add_registers(scan, &e);
		break;
	case LOAD_WORD:
		if (is_save_slot(scan, e.to, e.from))
			scan_load(scan, e.to, e.amount);
		else
			forget(scan, e.to);
		break;
	case STORE_WORD:
		if (is_save_slot(scan, e.other, e.from))
			scan_store(scan, e.other, e.amount);
		break;
	case BRANCH_BY:
		return SCAN_EITHER;
	case JUMP_BY:
		if (e.to == RA)
			return call(scan);
		/* Another link register means a helper of -msave-restore, which moves sp. */
		return e.to == X0 ? SCAN_JUMP : SCAN_LOST;
	case JUMP_TO:
		return jump_to_register(scan, &e, distance);
	}
	return SCAN_NEXT;
}

/* At a return address, the call that led away from here has already changed its registers. */
static enum scan_step step_after_call(struct scan *scan, u32 i, s64 *distance)
{
	if (!scan->has_called)
		call(scan);
	return step(scan, i, distance);
}

/* Nothing in a PLT touches the stack or ra. */
static bool missing_rule(const struct code *code, struct rule *rule)
{
	if (!code->plt)
		return scan_rule(&arch_riscv64, code, code->exact ? step : step_after_call, rule);
	rule_start(rule, in_register(SP, 0), in_register(RA, 0), RULE_KEEPS_ALL);
	return code->exact;
}

/* The vdso marks its trampoline as a signal frame, but does not say where the registers are. */
static bool signal_rule(const struct code *code, struct rule *rule)
{
	s64 start = code->exact && code_u32(code, 0) == ECALL ? -4 : 0;

	if (code_u32(code, start) != LI_A7_RT_SIGRETURN || code_u32(code, start + 4) != ECALL)
		return false;
	rule_start(rule, in_register(SP, SIGNAL_REGISTERS), at_cfa(8L * PC), RULE_SIGNAL);
	rule->stack_pointer = at_cfa(8L * SP);
	for (unsigned int reg = RA; reg < REGISTERS; reg++)
		if (reg != SP)
			rule_save(rule, reg, at_cfa(8L * reg));
	return true;
}

/* glibc's lazy resolver ends with a jump to the function that it has found. */
static enum scan_step step_resolver(struct scan *scan, u32 i, s64 *distance)
{
	if (!scan->code->exact && !scan->has_called)
		call(scan);
	return (u16)i == C_JR_T1 ? SCAN_RETURN : step(scan, i, distance);
}

/* Other code that begins alike does no harm: the scan is right for it too, or finds nothing. */
static bool is_in_resolver(const struct code *code)
{
	for (s64 offset = 2; offset > -RESOLVER_SIZE; offset -= 2) {
		u32 i = code_u32(code, offset);

		if (i == RESOLVER_FIRST_STORES)
			return true;
		if (offset < 0 && (u16)i == C_JR_T1)
			break;
	}
	return false;
}

/* The resolver has an entry in the unwind tables that says nothing of its frame. */
static bool early_rule(const struct code *code, struct rule *rule)
{
	return signal_rule(code, rule) ||
	       (is_in_resolver(code) && scan_rule(&arch_riscv64, code, step_resolver, rule));
}

/* auipc t3, upper; ld t3, lower(t3). With forward-edge protection, a landing pad comes first. */
static bool plt_entry(const struct code *code, u64 *got_slot)
{
	s64 offset = (code_u32(code, 0) & ~UPPER_IMMEDIATE) == LANDING_PAD ? 4 : 0;
	u32 auipc = code_u32(code, offset), load = code_u32(code, offset + 4);

	*got_slot = code->pc + (u64)(offset + upper_immediate(auipc) + immediate(load));
	return (auipc & ~UPPER_IMMEDIATE) == AUIPC_T3 && (load & ~IMMEDIATE) == LD_T3_FROM_T3;
}

static const struct register_range registers[] = {
	{ .dwarf = RA, .perf = RA, .count = REGISTERS - RA },
	{ 0 },
};

/* One whose lowest two bits are not both set is compressed. */
static unsigned int instruction_size(struct cursor code, unsigned int mode)
{
	(void)mode;
	return bit_field(cursor_u8(&code), 0, 2) == NOT_COMPRESSED ? sizeof(u32) : sizeof(u16);
}

const struct arch arch_riscv64 = {
	.name = "riscv64",
	.unames = "riscv64",
	.machine = EM_RISCV,
	.word_size = 8,
	.register_names = "pc ra sp gp tp t0 t1 t2 s0 s1 a0 a1 a2 a3 a4 a5 a6 a7 "
			  "s2 s3 s4 s5 s6 s7 s8 s9 s10 s11 t3 t4 t5 t6",
	.dwarf_to_perf = registers,
	.program_counter = PC,
	.stack_pointer = SP,
	.link_register = RA,
	.preserved = PRESERVED,
	.plt_alignment = 16,
	.plt_entry = plt_entry,
	.early_rule = early_rule,
	.missing_rule = missing_rule,
	.step = step,
	.instruction_size = instruction_size,
};
