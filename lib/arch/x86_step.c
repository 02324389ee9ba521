// SPDX-License-Identifier: LGPL-2.1-or-later
/* Follows the integer instructions that start files and hand-written string functions use. */
#include "arch/x86_step.h"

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

	return extended ? R8 + (number & 7) : low[number & 7];
}

/* Without a REX prefix, bytes 4 to 7 are the second ones of registers 0 to 3. */
static void read_operands(struct decoding *i, bool of_bytes)
{
	u8 mask = of_bytes && !i->rex ? 3 : 7;
	u8 modrm = cursor_u8(&i->c), mode = modrm >> 6;
	u8 base = (mode != 3 && (modrm & 7) == 4 ? cursor_u8(&i->c) : modrm) & 7;

	cursor_bytes(&i->c, mode == 1 ? 1 : mode == 2 || (!mode && base == 5) ? 4 : 0);
	i->extension = modrm >> 3 & 7;
	i->reg = register_numbered(i->extension & mask, i->rex & 4);
	i->rm = mode == 3 ? register_numbered(modrm & mask, i->rex & 1) : NO_REGISTER;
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
	enum {
		ADD = 0,
		TEST = 0,
		DECREMENT = 1,
		CALL = 2,
		NEGATE = 3,
		SUBTRACT = 5,
		PUSH = 6,
		COMPARE_WITH = 7
	};
	s64 amount;

	read_operands(i, !(i->opcode & 1));
	switch (i->opcode) {
	case 0x80 ... 0x83:
		amount = read_signed(i, i->opcode == 0x81 ? i->immediate_size : 1);
		if (i->rm == SP &&
		    (i->extension == ADD || (i->extension == SUBTRACT && !scan->has_called)))
			scan->sp += i->extension == ADD ? amount : -amount;
		else if (i->extension != COMPARE_WITH)
			writes(scan, i->rm);
		return SCAN_NEXT;
	case 0x89:
		if (i->reg == SP && i->rm == BP) {
			scan_copy_stack(scan, BP, 0);
			return SCAN_NEXT;
		}
		return writes(scan, i->rm);
	case 0xc0 ... 0xc7:
		cursor_bytes(&i->c, i->opcode == 0xc7 ? i->immediate_size : 1);
		return writes(scan, i->rm);
	case 0xd0 ... 0xd3:
		return writes(scan, i->rm);
	case 0xf6:
	case 0xf7:
		if (i->extension != TEST)
			return i->extension <= NEGATE ? writes(scan, i->rm) : SCAN_LOST;
		cursor_bytes(&i->c, i->opcode & 1 ? i->immediate_size : 1);
		return SCAN_NEXT;
	case 0xff:
		if (i->extension <= DECREMENT)
			return writes(scan, i->rm);
		if (i->extension == PUSH)
			scan->sp -= scan->arch->word_size;
		scan->has_called |= i->extension == CALL;
		return i->extension == CALL || i->extension == PUSH ? SCAN_NEXT : SCAN_LOST;
	default:
		if (i->opcode >> 1 == 0x42 || i->opcode >> 3 == 7)
			return SCAN_NEXT;
		return writes(scan, i->opcode & 2 || i->opcode == 0x8d ? i->reg : i->rm);
	}
}

static enum scan_step step_two_byte(struct scan *scan, struct decoding *i, s64 *distance)
{
	switch (cursor_u8(&i->c)) {
	case 0x1f:
		read_operands(i, false);
		return scan->has_called ? SCAN_LOST : SCAN_NEXT;
	case 0x80 ... 0x8f:
		*distance = read_signed(i, 4);
		return SCAN_EITHER;
	case 0x90 ... 0x9f:
		read_operands(i, true);
		return writes(scan, i->rm);
	case 0x40 ... 0x4f:
	case 0xb6 ... 0xb7:
	case 0xbc ... 0xbf:
		read_operands(i, false);
		return writes(scan, i->reg);
	default:
		return SCAN_LOST;
	}
}

/* "mov (%esp), %reg; ret" is how i386 code reads the pc. It may come before a prologue's end. */
static enum scan_step call(struct scan *scan, s64 distance)
{
	u32 callee = code_u32(scan->code, scan_offset(scan) + 5 + distance);

	if ((callee & ~0x3800U) == 0xc324048b)
		return writes(scan, register_numbered(callee >> 11, false));
	scan->has_called = true;
	return distance ? SCAN_NEXT : SCAN_LOST;
}

/* A push of a frame pointer after a call is the next function's: that call does not return. */
static enum scan_step step_plain(struct scan *scan, struct decoding *i, s64 *distance)
{
	unsigned int reg = register_numbered(i->opcode, i->rex & 1);

	switch (i->opcode) {
	case 0x0f:
		return step_two_byte(scan, i, distance);
	case 0x40 ... 0x4f:
		return writes(scan, reg);
	case 0x50 ... 0x57:
		scan->sp -= scan->arch->word_size;
		scan_store(scan, reg, 0);
		return scan->has_called && scan->arch->preserved & BIT(reg) &&
				       scan->arch->word_size == 8 ?
			       SCAN_LOST :
			       SCAN_NEXT;
	case 0x58 ... 0x5f:
		scan_pop(scan, 1U << reg);
		return SCAN_NEXT;
	case 0x70 ... 0x7f:
	case 0xeb:
		*distance = read_signed(i, 1);
		return i->opcode == 0xeb ? SCAN_JUMP : SCAN_EITHER;
	case 0x90: /* after a call, it pads the way to the next function */
		return scan->has_called || i->rex ? SCAN_LOST : SCAN_NEXT;
	case 0xa4 ... 0xa7:
	case 0xaa ... 0xaf:
		scan_clobber(scan, AX);
		scan_clobber(scan, CX);
		scan_clobber(scan, SI);
		return writes(scan, DI);
	case 0xb8 ... 0xbf:
		cursor_bytes(&i->c, i->rex & 8 ? 8 : i->immediate_size);
		return writes(scan, reg);
	case 0xe8:
		return call(scan, read_signed(i, 4));
	case 0xe9:
		*distance = read_signed(i, 4);
		return SCAN_JUMP;
	case 0xc9:
		if (!scan_set_stack(scan, BP, 0))
			return SCAN_LOST;
		scan_pop(scan, 1U << BP);
		return SCAN_NEXT;
	case 0xc3:
		return SCAN_RETURN;
	default:
		if ((i->opcode & 0xc6) != 4 && i->opcode >> 1 != 0x54)
			return SCAN_LOST;
		cursor_bytes(&i->c, i->opcode & 1 ? i->immediate_size : 1);
		return writes(scan, AX);
	}
}

enum scan_step x86_step(struct scan *scan, u32 first_bytes, s64 *distance)
{
	static const char with_operands[] =
		"\x80\x81\x83\x84\x85\x88\x89\x8a\x8b\x8d\xc0\xc1\xc6\xc7"
		"\xd0\xd1\xd2\xd3\xf6\xf7\xff";
	struct decoding i = { code_cursor(scan->code, scan_offset(scan)) };
	size_t before = cursor_left(&i.c);
	enum scan_step result;

	scan->size = 4;
	if (is_endbr(first_bytes))
		return scan->has_called ? SCAN_LOST : SCAN_NEXT;
	i.opcode = cursor_u8(&i.c);
	i.immediate_size = i.opcode == 0x66 ? 2 : 4;
	if (i.opcode == 0x66 || i.opcode == 0xf2 || i.opcode == 0xf3)
		i.opcode = cursor_u8(&i.c);
	if (scan->arch->word_size == 8 && i.opcode >> 4 == 4) {
		i.rex = i.opcode;
		i.opcode = cursor_u8(&i.c);
	}
	/* Zeros are padding more often than they are an addition. */
	if (i.opcode && (!(i.opcode & 0xc4) || strchr(with_operands, i.opcode)))
		result = step_with_operands(scan, &i);
	else
		result = step_plain(scan, &i, distance);
	scan->size = (unsigned int)(before - cursor_left(&i.c));
	*distance += scan->size;
	return i.c.overrun ? SCAN_LOST : result;
}
