// SPDX-License-Identifier: LGPL-2.1-or-later
/* The opcodes are those of Intel's Software Developer's Manual, volume 2, appendix A. */
#include "arch/x86_step.h"

/* Where a register or a condition is part of the opcode, this is the lowest. */
enum opcode {
	ESCAPE = 0x0f,
	INCREMENT_REGISTER = 0x40, /* in 32-bit code, as is the next */
	DECREMENT_REGISTER = 0x48,
	PUSH_REGISTER = 0x50,
	POP_REGISTER = 0x58,
	OPERAND_SIZE = 0x66,
	SHORT_JUMP_IF = 0x70,
	ARITHMETIC_ON_BYTE = 0x80,
	ARITHMETIC_IMMEDIATE = 0x81,
	ARITHMETIC_SHORT_IMMEDIATE = 0x83,
	TEST_BYTE = 0x84,
	TEST_REGISTER = 0x85,
	MOV_BYTE_TO_RM = 0x88,
	MOV_REG_TO_RM = 0x89,
	MOV_BYTE_TO_REG = 0x8a,
	MOV_RM_TO_REG = 0x8b,
	LEA = 0x8d,
	NOP = 0x90,
	MOVSB = 0xa4,
	CMPS = 0xa7,
	STOSB = 0xaa,
	SCAS = 0xaf,
	MOV_IMMEDIATE_TO_REGISTER = 0xb8,
	SHIFT_BYTE_BY_IMMEDIATE = 0xc0,
	SHIFT_BY_IMMEDIATE = 0xc1,
	RET = 0xc3,
	MOV_IMMEDIATE_TO_BYTE = 0xc6,
	MOV_IMMEDIATE_TO_RM = 0xc7,
	LEAVE = 0xc9,
	SHIFT_BYTE_BY_1 = 0xd0,
	SHIFT_BY_CL = 0xd3,
	CALL_RELATIVE = 0xe8,
	JUMP = 0xe9,
	SHORT_JUMP = 0xeb,
	REPNE = 0xf2,
	REP = 0xf3,
	UNARY_ON_BYTE = 0xf6,
	UNARY = 0xf7,
	INDIRECT = 0xff,
};

/* After ESCAPE. */
enum {
	LONG_NOP = 0x1f,
	MOVE_IF = 0x40,
	JUMP_IF = 0x80,
	SET_IF = 0x90,
	MOVZX_BYTE = 0xb6,
	MOVZX_WORD = 0xb7,
	BSF = 0xbc,
	MOVSX_WORD = 0xbf,
};
enum { LAST_REGISTER = 7, LAST_CONDITION = 15 };

/* add, or, adc, sbb, and, sub, xor and cmp: with a ModRM byte, and of an immediate with ax. */
#define ARITHMETIC BIT_PATTERN(0xc4, 0x00)
#define ARITHMETIC_ON_AX BIT_PATTERN(0xc6, 0x04)
#define CMP BIT_PATTERN(0xf8, 0x38)
#define TEST_AX BIT_PATTERN(0xfe, 0xa8)
/* The lowest bits of most opcodes. */
enum { NOT_OF_BYTES = 1 << 0, WRITES_REG = 1 << 1 };

#define REX BIT_PATTERN(0xf0, 0x40)
enum { REX_EXTENDS_RM = 1 << 0, REX_EXTENDS_REG = 1 << 2, REX_WIDE = 1 << 3 };

/* The ModRM byte: its modes, and the values of its base that name no register. */
enum { NO_DISPLACEMENT, SHORT_DISPLACEMENT, LONG_DISPLACEMENT, NO_MEMORY };
enum { BASE_IS_SIB = 4, NO_BASE = 5 };

struct decoding {
	struct cursor c;
	u8 rex, opcode;
	unsigned int immediate_size; /* 2 after the prefix that says so, else 4 */
	unsigned int reg, rm; /* as perf numbers them; @rm is NO_REGISTER if it is in memory */
	u8 extension; /* the reg field, where it is part of the opcode */
};

static unsigned int register_numbered(unsigned int number, bool extended)
{
	static const u8 low[] = { AX, CX, DX, BX, SP, BP, SI, DI };

	return extended ? R8 + (number & LAST_REGISTER) : low[number & LAST_REGISTER];
}

/* Without a REX prefix, bytes 4 to 7 are the second ones of registers 0 to 3. */
static void read_operands(struct decoding *i, bool of_bytes)
{
	u8 mask = of_bytes && !i->rex ? 3 : LAST_REGISTER;
	u8 modrm = cursor_u8(&i->c);
	u64 mode = bit_field(modrm, 6, 2), base = bit_field(modrm, 0, 3);

	if (mode != NO_MEMORY && base == BASE_IS_SIB)
		base = bit_field(cursor_u8(&i->c), 0, 3);
	if (mode == SHORT_DISPLACEMENT)
		cursor_u8(&i->c);
	else if (mode == LONG_DISPLACEMENT || (mode == NO_DISPLACEMENT && base == NO_BASE))
		cursor_u32(&i->c);
	i->extension = (u8)bit_field(modrm, 3, 3);
	i->reg = register_numbered(i->extension & mask, i->rex & REX_EXTENDS_REG);
	i->rm = NO_REGISTER;
	if (mode == NO_MEMORY)
		i->rm = register_numbered(modrm & mask, i->rex & REX_EXTENDS_RM);
}

static s64 read_signed(struct decoding *i, unsigned int size)
{
	return sign_extend(cursor_number(&i->c, size), 8 * size);
}

static enum scan_step writes(struct scan *scan, unsigned int reg)
{
	if (reg != NO_REGISTER)
		scan_clobber(scan, reg);
	return SCAN_NEXT;
}

static enum scan_step step_with_operands(struct scan *scan, struct decoding *i)
{
	/* Extensions: of the arithmetic opcodes, of the unary ones, and of INDIRECT. */
	enum { ADD = 0, SUBTRACT = 5, COMPARE_WITH = 7 };
	enum { TEST = 0, NEGATE = 3 };
	enum { DECREMENT = 1, CALL = 2, PUSH = 6 };
	s64 amount;

	read_operands(i, !(i->opcode & NOT_OF_BYTES));
	switch (i->opcode) {
	case ARITHMETIC_ON_BYTE ... ARITHMETIC_SHORT_IMMEDIATE:
		amount = read_signed(i, i->opcode == ARITHMETIC_IMMEDIATE ? i->immediate_size : 1);
		if (i->rm == SP &&
		    (i->extension == ADD || (i->extension == SUBTRACT && !scan->has_called)))
			scan->sp += i->extension == ADD ? amount : -amount;
		else if (i->extension != COMPARE_WITH)
			writes(scan, i->rm);
		return SCAN_NEXT;
	case MOV_REG_TO_RM:
		if (i->reg == SP && i->rm == BP) {
			scan_copy_stack(scan, BP, 0);
			return SCAN_NEXT;
		}
		return writes(scan, i->rm);
	case SHIFT_BYTE_BY_IMMEDIATE ... MOV_IMMEDIATE_TO_RM:
		cursor_bytes(&i->c, i->opcode == MOV_IMMEDIATE_TO_RM ? i->immediate_size : 1);
		return writes(scan, i->rm);
	case SHIFT_BYTE_BY_1 ... SHIFT_BY_CL:
		return writes(scan, i->rm);
	case UNARY_ON_BYTE:
	case UNARY:
		if (i->extension != TEST)
			return i->extension <= NEGATE ? writes(scan, i->rm) : SCAN_LOST;
		cursor_bytes(&i->c, i->opcode & NOT_OF_BYTES ? i->immediate_size : 1);
		return SCAN_NEXT;
	case INDIRECT:
		if (i->extension <= DECREMENT)
			return writes(scan, i->rm);
		if (i->extension == PUSH)
			scan->sp -= scan->arch->word_size;
		scan->has_called |= i->extension == CALL;
		return i->extension == CALL || i->extension == PUSH ? SCAN_NEXT : SCAN_LOST;
	default:
		if (i->opcode == TEST_BYTE || i->opcode == TEST_REGISTER ||
		    fits_pattern(i->opcode, CMP))
			return SCAN_NEXT;
		return writes(scan, i->opcode & WRITES_REG || i->opcode == LEA ? i->reg : i->rm);
	}
}

static enum scan_step step_two_byte(struct scan *scan, struct decoding *i, s64 *distance)
{
	switch (cursor_u8(&i->c)) {
	case LONG_NOP:
		read_operands(i, false);
		return scan->has_called ? SCAN_LOST : SCAN_NEXT;
	case JUMP_IF ... JUMP_IF + LAST_CONDITION:
		*distance = read_signed(i, 4);
		return SCAN_EITHER;
	case SET_IF ... SET_IF + LAST_CONDITION:
		read_operands(i, true);
		return writes(scan, i->rm);
	case MOVE_IF ... MOVE_IF + LAST_CONDITION:
	case MOVZX_BYTE ... MOVZX_WORD:
	case BSF ... MOVSX_WORD:
		read_operands(i, false);
		return writes(scan, i->reg);
	default:
		return SCAN_LOST;
	}
}

/* "mov (%esp), %reg; ret" is how i386 code reads the pc. It may come before a prologue's end. */
static enum scan_step call(struct scan *scan, s64 distance)
{
	enum { CALL_SIZE = 5, THUNK_REGISTER_SHIFT = 11 };
	const struct bit_pattern pc_thunk = { .mask = 0xffffc7ff, .value = 0xc324048b };
	u32 callee = code_u32(scan->code, scan_offset(scan) + CALL_SIZE + distance);

	if (fits_pattern(callee, pc_thunk))
		return writes(scan, register_numbered(callee >> THUNK_REGISTER_SHIFT, false));
	scan->has_called = true;
	return distance ? SCAN_NEXT : SCAN_LOST;
}

static enum scan_step push(struct scan *scan, unsigned int reg)
{
	/* 32-bit code also pushes arguments. */
	bool is_prologue = scan->arch->preserved & BIT(reg) && scan->arch->word_size == sizeof(u64);

	scan->sp -= scan->arch->word_size;
	scan_store(scan, reg, 0);
	/* A prologue after a call is the next function's: that call does not return. */
	return is_prologue && scan->has_called ? SCAN_LOST : SCAN_NEXT;
}

/* An instruction without a ModRM byte. */
static enum scan_step step_plain(struct scan *scan, struct decoding *i, s64 *distance)
{
	unsigned int reg = register_numbered(i->opcode, i->rex & REX_EXTENDS_RM);

	switch (i->opcode) {
	case ESCAPE:
		return step_two_byte(scan, i, distance);
	case INCREMENT_REGISTER ... DECREMENT_REGISTER + LAST_REGISTER:
		return writes(scan, reg);
	case PUSH_REGISTER ... PUSH_REGISTER + LAST_REGISTER:
		return push(scan, reg);
	case POP_REGISTER ... POP_REGISTER + LAST_REGISTER:
		scan_pop(scan, 1U << reg);
		return SCAN_NEXT;
	case SHORT_JUMP_IF ... SHORT_JUMP_IF + LAST_CONDITION:
	case SHORT_JUMP:
		*distance = read_signed(i, 1);
		return i->opcode == SHORT_JUMP ? SCAN_JUMP : SCAN_EITHER;
	case NOP: /* after a call, it pads the way to the next function */
		return scan->has_called || i->rex ? SCAN_LOST : SCAN_NEXT;
	case MOVSB ... CMPS:
	case STOSB ... SCAS:
		scan_clobber(scan, AX);
		scan_clobber(scan, CX);
		scan_clobber(scan, SI);
		return writes(scan, DI);
	case MOV_IMMEDIATE_TO_REGISTER ... MOV_IMMEDIATE_TO_REGISTER + LAST_REGISTER:
		cursor_bytes(&i->c, i->rex & REX_WIDE ? sizeof(u64) : i->immediate_size);
		return writes(scan, reg);
	case CALL_RELATIVE:
		return call(scan, read_signed(i, 4));
	case JUMP:
		*distance = read_signed(i, 4);
		return SCAN_JUMP;
	case LEAVE:
		if (!scan_set_stack(scan, BP, 0))
			return SCAN_LOST;
		scan_pop(scan, 1U << BP);
		return SCAN_NEXT;
	case RET:
		return SCAN_RETURN;
	default:
		if (!fits_pattern(i->opcode, ARITHMETIC_ON_AX) && !fits_pattern(i->opcode, TEST_AX))
			return SCAN_LOST;
		cursor_bytes(&i->c, i->opcode & NOT_OF_BYTES ? i->immediate_size : 1);
		return writes(scan, AX);
	}
}

/* Whether it has a ModRM byte, and step_with_operands() knows it. */
static bool has_operands(u8 opcode)
{
	switch (opcode) {
	case ARITHMETIC_ON_BYTE:
	case ARITHMETIC_IMMEDIATE:
	case ARITHMETIC_SHORT_IMMEDIATE:
	case TEST_BYTE:
	case TEST_REGISTER:
	case MOV_BYTE_TO_RM ... MOV_RM_TO_REG:
	case LEA:
	case SHIFT_BYTE_BY_IMMEDIATE:
	case SHIFT_BY_IMMEDIATE:
	case MOV_IMMEDIATE_TO_BYTE:
	case MOV_IMMEDIATE_TO_RM:
	case SHIFT_BYTE_BY_1 ... SHIFT_BY_CL:
	case UNARY_ON_BYTE:
	case UNARY:
	case INDIRECT:
		return true;
	default:
		/* Zeros are padding more often than they are an addition. */
		return opcode && fits_pattern(opcode, ARITHMETIC);
	}
}

enum scan_step x86_step(struct scan *scan, u32 first_bytes, s64 *distance)
{
	struct decoding i = { .c = code_cursor(scan->code, scan_offset(scan)) };
	size_t before = cursor_left(&i.c);
	enum scan_step result;

	scan->size = 4;
	if (is_endbr(first_bytes))
		return scan->has_called ? SCAN_LOST : SCAN_NEXT;
	i.opcode = cursor_u8(&i.c);
	i.immediate_size = i.opcode == OPERAND_SIZE ? 2 : 4;
	if (i.opcode == OPERAND_SIZE || i.opcode == REPNE || i.opcode == REP)
		i.opcode = cursor_u8(&i.c);
	if (scan->arch->word_size == 8 && fits_pattern(i.opcode, REX)) {
		i.rex = i.opcode;
		i.opcode = cursor_u8(&i.c);
	}
	if (has_operands(i.opcode))
		result = step_with_operands(scan, &i);
	else
		result = step_plain(scan, &i, distance);
	scan->size = (unsigned int)(before - cursor_left(&i.c));
	*distance += scan->size;
	return i.c.overrun ? SCAN_LOST : result;
}
