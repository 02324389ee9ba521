// SPDX-License-Identifier: LGPL-2.1-or-later
/* The layouts are those of the Exception Handling ABI for the Arm Architecture. */
#include "arch/exidx.h"

enum { ENTRY_SIZE = 8, CANNOT_UNWIND = 1, FINISH = 0xb0 };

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

static u64 relative(const struct code *code, u64 address)
{
	return (u32)(address + (u64)sign_extend(table_word(code, address), 31));
}

static unsigned int next_opcode(struct opcodes *o)
{
	unsigned int index = o->next++;

	return index < o->count ?
		       table_word(o->code, o->address + (index & ~3U)) >> (24 - index % 4 * 8) &
			       0xff :
		       FINISH;
}

static bool find_opcodes(const struct code *code, u64 address, struct opcodes *o)
{
	u64 low = 0, high = code->index_size / ENTRY_SIZE, at;
	u32 word;

	while (low < high) {
		u64 middle = (low + high) / 2;

		if (relative(code, code->index + middle * ENTRY_SIZE) <= address)
			low = middle + 1;
		else
			high = middle;
	}
	at = code->index + low * ENTRY_SIZE - 4;
	if (!low || table_word(code, at) == CANNOT_UNWIND)
		return false;
	if (!(table_word(code, at) >> 31))
		at = relative(code, at);
	word = table_word(code, at);
	/* After the address of a personality routine, gcc's have their opcodes in the same form. */
	if (!(word >> 31))
		*o = (struct opcodes){ code, at + 4, 1, 4 + 4 * (table_word(code, at + 4) >> 24) };
	else if (word >> 24 == 0x80)
		*o = (struct opcodes){ code, at, 1, 4 };
	else
		*o = (struct opcodes){ code, at, 2, 4 + 4 * (word >> 16 & 0xff) };
	return word && word >> 24 <= 0x82;
}

static u64 long_number(struct opcodes *o)
{
	u64 number = 0;

	for (unsigned int shift = 0, byte = 0x80; byte & 0x80 && shift < 32; shift += 7) {
		byte = next_opcode(o);
		number |= (u64)(byte & 0x7f) << shift;
	}
	return number;
}

static bool apply(struct scan *scan, struct opcodes *o, unsigned int op)
{
	unsigned int registers = 0;

	if (op < 0x80)
		scan->sp += (op & 0x40 ? -4 : 4) * (s64)((op & 0x3f) + 1);
	else if (op < 0x90)
		registers = ((op & 15) << 8 | next_opcode(o)) << R4;
	else if (op < 0xa0)
		return scan_set_stack(scan, op & 15, 0);
	else if (op < FINISH)
		registers = ((2U << (op & 7)) - 1) << R4 | (op & 8 ? 1U << LR : 0);
	else if (op == 0xb1)
		registers = next_opcode(o) & 15;
	else if (op == 0xb2)
		scan->sp += 0x204 + 4 * (s64)long_number(o);
	else if (op == 0xb3 || op == 0xc8 || op == 0xc9)
		scan->sp += 8 * (s64)((next_opcode(o) & 15) + 1) + (op == 0xb3 ? 4 : 0);
	else if ((op & 0xf8) == 0xb8 || (op & 0xf8) == 0xd0)
		scan->sp += 8 * (s64)((op & 7) + 1) + (op < 0xd0 ? 4 : 0);
	else
		return false;
	scan_pop(scan, registers);
	if (registers & 1U << PC)
		scan->value[LR] = scan->value[PC];
	return !(registers & 1U << SP) && (registers || op >> 4 != 8);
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
