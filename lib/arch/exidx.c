// SPDX-License-Identifier: LGPL-2.1-or-later
/* The layouts are those of the Exception Handling ABI for the Arm Architecture. */
#include "arch/exidx.h"

/* An entry of the index is two words: the function, and its table or where that is. */
enum { WORD = 4, ENTRY_SIZE = 2 * WORD, CANNOT_UNWIND = 1 };
/* A word with this bit holds opcodes, and its top byte names one of three standard routines. */
#define IS_COMPACT BIT(31)
enum { SHORT_MODEL = 0x80, LAST_MODEL = 0x82 };

/* "Frame unwinding instructions". Where an opcode has an operand in it, this is the lowest. */
enum {
	ADD_TO_SP = 0x00,
	SUBTRACT_FROM_SP = 0x40,
	POP_MASK_FROM_R4 = 0x80,
	SET_SP = 0x90,
	POP_RANGE_FROM_R4 = 0xa0,
	POP_RANGE_AND_LR = 0xa8,
	FINISH = 0xb0,
	POP_MASK_FROM_R0 = 0xb1,
	ADD_MUCH_TO_SP = 0xb2,
	POP_DOUBLES_PADDED = 0xb3, /* as FSTMFDX saved them, with one more word */
	POP_FROM_D8_PADDED = 0xb8,
	POP_DOUBLES_FROM_D16 = 0xc8,
	POP_DOUBLES = 0xc9,
	POP_FROM_D8 = 0xd0,
};
enum { LONGEST_RANGE = 8, LEAST_LARGE_ADDITION = 0x204 };

/* The bytes of its words, each from the top. */
struct opcodes {
	const struct code *code;
	u64 address;
	unsigned int next, count;
};

static u32 table_word(const struct code *code, u64 address)
{
	struct cursor c = cursor_at(code->tables, address - code->tables_start, code->format);

	return cursor_u32(&c);
}

/* Where the word there points: it is an offset of 31 bits from itself. */
static u64 relative(const struct code *code, u64 address)
{
	return (u32)(address + (u64)sign_extend(table_word(code, address), 31));
}

static unsigned int next_opcode(struct opcodes *o)
{
	unsigned int index = o->next++, place = index % WORD;

	if (index >= o->count)
		return FINISH;
	return (u8)(table_word(o->code, o->address + index - place) >> 8 * (WORD - 1 - place));
}

/* They begin at byte @first of the word at @address, and fill @more_words after it. */
static struct opcodes opcodes_at(const struct code *code, u64 address, unsigned int first,
				 u8 more_words)
{
	return (struct opcodes){
		.code = code,
		.address = address,
		.next = first,
		.count = WORD * (1U + more_words),
	};
}

static bool find_opcodes(const struct code *code, u64 address, struct opcodes *o)
{
	u64 low = 0, high = code->index_size / ENTRY_SIZE, at;
	u32 word;
	u8 model;

	while (low < high) {
		u64 middle = (low + high) / 2;

		if (relative(code, code->index + middle * ENTRY_SIZE) <= address)
			low = middle + 1;
		else
			high = middle;
	}
	at = code->index + low * ENTRY_SIZE - WORD;
	if (!low || table_word(code, at) == CANNOT_UNWIND)
		return false;
	if (!(table_word(code, at) & IS_COMPACT))
		at = relative(code, at);
	word = table_word(code, at);
	model = (u8)(word >> 24);
	/* After the address of a personality routine, gcc's have their opcodes in the same form. */
	if (!(word & IS_COMPACT))
		*o = opcodes_at(code, at + WORD, 1, (u8)(table_word(code, at + WORD) >> 24));
	else if (model == SHORT_MODEL)
		*o = opcodes_at(code, at, 1, 0);
	else
		*o = opcodes_at(code, at, 2, (u8)(word >> 16));
	return word && model <= LAST_MODEL;
}

static u64 next_uleb128(struct opcodes *o)
{
	enum { CONTINUES = 0x80, BITS_IN_GROUP = 7 };
	unsigned int byte = CONTINUES;
	u64 number = 0;

	for (unsigned int shift = 0; byte & CONTINUES && shift < 32; shift += BITS_IN_GROUP) {
		byte = next_opcode(o);
		number |= bit_field(byte, 0, BITS_IN_GROUP) << shift;
	}
	return number;
}

static unsigned int low_nibble(unsigned int byte)
{
	return (unsigned int)bit_field(byte, 0, 4);
}

/* The registers from r4 to @more after it. */
static unsigned int range_from_r4(unsigned int more)
{
	return ((2U << more) - 1) << R4;
}

/* The floating-point registers are not followed, so popping them only moves sp. */
static s64 size_of_doubles(unsigned int more_than_one)
{
	return (s64)sizeof(u64) * (more_than_one + 1);
}

/* False if the opcode is reserved, refuses to unwind, or leaves sp unknown. */
static bool apply(struct scan *scan, struct opcodes *o, unsigned int op)
{
	unsigned int registers = 0;

	switch (op) {
	case ADD_TO_SP ... SUBTRACT_FROM_SP - 1:
		scan->sp += WORD * (s64)(op - ADD_TO_SP + 1);
		break;
	case SUBTRACT_FROM_SP ... POP_MASK_FROM_R4 - 1:
		scan->sp -= WORD * (s64)(op - SUBTRACT_FROM_SP + 1);
		break;
	case POP_MASK_FROM_R4 ... SET_SP - 1:
		registers = (low_nibble(op) << 8 | next_opcode(o)) << R4;
		if (!registers)
			return false;
		break;
	case SET_SP ... POP_RANGE_FROM_R4 - 1:
		return scan_set_stack(scan, op - SET_SP, 0);
	case POP_RANGE_FROM_R4 ... POP_RANGE_AND_LR - 1:
		registers = range_from_r4(op - POP_RANGE_FROM_R4);
		break;
	case POP_RANGE_AND_LR ... FINISH - 1:
		registers = range_from_r4(op - POP_RANGE_AND_LR) | 1U << LR;
		break;
	case POP_MASK_FROM_R0:
		registers = low_nibble(next_opcode(o));
		break;
	case ADD_MUCH_TO_SP:
		scan->sp += LEAST_LARGE_ADDITION + WORD * (s64)next_uleb128(o);
		break;
	case POP_DOUBLES_PADDED:
		scan->sp += size_of_doubles(low_nibble(next_opcode(o))) + WORD;
		break;
	case POP_DOUBLES:
	case POP_DOUBLES_FROM_D16:
		scan->sp += size_of_doubles(low_nibble(next_opcode(o)));
		break;
	case POP_FROM_D8_PADDED ... POP_FROM_D8_PADDED + LONGEST_RANGE - 1:
		scan->sp += size_of_doubles(op - POP_FROM_D8_PADDED) + WORD;
		break;
	case POP_FROM_D8 ... POP_FROM_D8 + LONGEST_RANGE - 1:
		scan->sp += size_of_doubles(op - POP_FROM_D8);
		break;
	default:
		return false;
	}
	scan_pop(scan, registers);
	if (registers & 1U << PC)
		scan->value[LR] = scan->value[PC];
	return !(registers & 1U << SP);
}

bool exidx_unwind(struct scan *scan, u64 address)
{
	struct opcodes opcodes;

	if (!find_opcodes(scan->code, address, &opcodes))
		return false;
	for (unsigned int op; (op = next_opcode(&opcodes)) != FINISH;)
		if (!apply(scan, &opcodes, op))
			return false;
	return true;
}
