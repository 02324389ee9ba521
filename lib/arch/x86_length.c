// SPDX-License-Identifier: LGPL-2.1-or-later
/* Intel's Software Developer's Manual, volume 2: chapter 2, and the opcode maps of appendix A. */
#include "arch/x86_length.h"

enum { LONGEST_INSTRUCTION = 15 };

/* What follows an opcode. The letters are those of the maps below. */
enum shape {
	NOTHING = '.',
	INVALID = '!',
	PREFIX = 'p',
	OPERAND = 'm', /* a ModRM byte, with the SIB byte and the displacement that it asks for */
	REGISTERS = 'r', /* a ModRM byte that never means memory */
	BYTE = 'b',
	WORD = 'w',
	WORD_AND_BYTE = 'e',
	SIZED = 'z', /* an immediate of the operand's size, but of at most 4 bytes */
	FULL_SIZED = 'v',
	TARGET = 'j', /* as SIZED, but always 4 bytes in 64-bit code */
	ADDRESS = 'o',
	FAR_ADDRESS = 'f',
	OPERAND_AND_BYTE = 'B',
	OPERAND_AND_WORD = 'W',
	OPERAND_AND_SIZED = 'Z',
	GROUP_3_BYTE = 'g', /* an operand; and a byte if the operation is TEST */
	GROUP_3_SIZED = 'G',
};

/* A row for each high digit of the opcode. */
static const char one_byte_map[] = "mmmmbz..mmmmbz.!"
				   "mmmmbz..mmmmbz.."
				   "mmmmbzp.mmmmbzp."
				   "mmmmbzp.mmmmbzp."
				   "................"
				   "................"
				   "..mmppppzZbB...."
				   "bbbbbbbbbbbbbbbb"
				   "BZBBmmmmmmmmmmmm"
				   "..........f....."
				   "oooo....bz......"
				   "bbbbbbbbvvvvvvvv"
				   "BBw.mmBZe.w..b.."
				   "mmmmbb..mmmmmmmm"
				   "bbbbbbbbjjfb...."
				   "p.pp..gG......mm";

static const char two_byte_map[] = "mmmm!.....!.!m.B"
				   "mmmmmmmmmmmmmmmm"
				   "rrrr!!!!mmmmmmmm"
				   "......!.!!!!!!!!"
				   "mmmmmmmmmmmmmmmm"
				   "mmmmmmmmmmmmmmmm"
				   "mmmmmmmmmmmmmmmm"
				   "BBBBmmm.mmmmmmmm"
				   "jjjjjjjjjjjjjjjj"
				   "mmmmmmmmmmmmmmmm"
				   "...mBmmm...mBmmm"
				   "mmmmmmmmmmBmmmmm"
				   "mmBmBBBm........"
				   "mmmmmmmmmmmmmmmm"
				   "mmmmmmmmmmmmmmmm"
				   "mmmmmmmmmmmmmmmm";

enum {
	ESCAPE = 0x0f,
	ESCAPE_38 = 0x38,
	ESCAPE_3A = 0x3a,
	REX_FIRST = 0x40,
	REX_LAST = 0x4f,
	REX_WIDE = 0x08,
	EVEX = 0x62,
	OPERAND_SIZE = 0x66,
	ADDRESS_SIZE = 0x67,
	EXTRQ_INSERTQ = 0x78, /* after the escape, and with a prefix */
	XOP = 0x8f,
	VEX_3_BYTES = 0xc4,
	VEX_2_BYTES = 0xc5,
	REX_2 = 0xd5,
	REPEAT_NOT_EQUAL = 0xf2,
};

/* How a vector prefix names the map of its opcode. */
enum {
	MAP_0F = 1,
	MAP_0F38,
	MAP_0F3A,
	MAP_HALF_FLOAT = 5,
	MAP_HALF_FLOAT_2,
	MAP_XOP_BYTE = 8,
	MAP_XOP_PLAIN,
	MAP_XOP_SIZED,
	VEX_MAP_BITS = 5,
	EVEX_MAP_BITS = 3,
};

/* The fields of the ModRM and SIB bytes. */
enum { NO_DISPLACEMENT, SHORT_DISPLACEMENT, LONG_DISPLACEMENT, NO_MEMORY };
enum { BASE_IS_SIB = 4, NO_BASE = 5, NO_BASE_16 = 6, LAST_TEST_OPERATION = 1 };

struct decoding {
	struct cursor bytes;
	bool is_64_bit;
	bool other_operand_size, other_address_size, repeats, is_wide;
};

static u8 next_byte_unread(const struct decoding *d)
{
	struct cursor ahead = d->bytes;

	return cursor_u8(&ahead);
}

/* Gives the first byte that is no prefix. A REX counts only as the last one. */
static u8 read_prefixes(struct decoding *d)
{
	for (;;) {
		u8 byte = cursor_u8(&d->bytes);
		bool is_rex = d->is_64_bit && byte >= REX_FIRST && byte <= REX_LAST;

		if (!is_rex && one_byte_map[byte] != PREFIX)
			return byte;
		d->is_wide = is_rex && byte & REX_WIDE;
		d->other_operand_size |= byte == OPERAND_SIZE;
		d->other_address_size |= byte == ADDRESS_SIZE;
		d->repeats |= byte == REPEAT_NOT_EQUAL;
	}
}

/* @rest is how many bytes of the prefix come before the opcode. */
static enum shape read_vector_opcode(struct decoding *d, u64 map, unsigned int rest)
{
	u8 opcode;

	cursor_bytes(&d->bytes, rest);
	opcode = cursor_u8(&d->bytes);
	switch (map) {
	case MAP_0F:
		return two_byte_map[opcode];
	case MAP_0F38:
	case MAP_HALF_FLOAT:
	case MAP_HALF_FLOAT_2:
	case MAP_XOP_PLAIN:
		return OPERAND;
	case MAP_0F3A:
	case MAP_XOP_BYTE:
		return OPERAND_AND_BYTE;
	case MAP_XOP_SIZED:
		return OPERAND_AND_SIZED;
	default:
		return INVALID;
	}
}

static enum shape read_escaped_opcode(struct decoding *d)
{
	u8 opcode = cursor_u8(&d->bytes);

	if (opcode == ESCAPE_38)
		return read_vector_opcode(d, MAP_0F38, 0);
	if (opcode == ESCAPE_3A)
		return read_vector_opcode(d, MAP_0F3A, 0);
	if (opcode == EXTRQ_INSERTQ && (d->other_operand_size || d->repeats))
		return OPERAND_AND_WORD;
	return two_byte_map[opcode];
}

static enum shape read_opcode(struct decoding *d)
{
	u8 opcode = read_prefixes(d);
	u8 next = next_byte_unread(d);
	/* In 32-bit code these bytes are older instructions too, which take only memory. */
	bool may_be_vector = d->is_64_bit || bit_field(next, 6, 2) == NO_MEMORY;

	if (opcode == ESCAPE)
		return read_escaped_opcode(d);
	if (opcode == VEX_2_BYTES && may_be_vector)
		return read_vector_opcode(d, MAP_0F, 1);
	if (opcode == VEX_3_BYTES && may_be_vector)
		return read_vector_opcode(d, bit_field(next, 0, VEX_MAP_BITS), 2);
	if (opcode == EVEX && may_be_vector)
		return read_vector_opcode(d, bit_field(next, 0, EVEX_MAP_BITS), 3);
	if (opcode == XOP && bit_field(next, 0, VEX_MAP_BITS) >= MAP_XOP_BYTE)
		return read_vector_opcode(d, bit_field(next, 0, VEX_MAP_BITS), 2);
	if (opcode == REX_2 && d->is_64_bit)
		return INVALID;
	return one_byte_map[opcode];
}

static unsigned int address_size(const struct decoding *d)
{
	unsigned int usual = d->bytes.format.word_size;

	return d->other_address_size ? usual / 2 : usual;
}

/* Gives the ModRM's middle field, which in a group chooses the operation. */
static u64 read_operand(struct decoding *d)
{
	u8 modrm = cursor_u8(&d->bytes);
	u64 mode = bit_field(modrm, 6, 2), base = bit_field(modrm, 0, 3);
	bool is_16_bit = address_size(d) == sizeof(u16);
	u64 no_base = is_16_bit ? NO_BASE_16 : NO_BASE;

	if (mode != NO_MEMORY && base == BASE_IS_SIB && !is_16_bit)
		base = bit_field(cursor_u8(&d->bytes), 0, 3);
	if (mode == SHORT_DISPLACEMENT)
		cursor_bytes(&d->bytes, 1);
	else if (mode == LONG_DISPLACEMENT || (mode == NO_DISPLACEMENT && base == no_base))
		cursor_bytes(&d->bytes, MIN(address_size(d), sizeof(u32)));
	return bit_field(modrm, 3, 3);
}

/* Reads the operand, if the shape has one, and gives the number of bytes that come after it. */
static unsigned int read_up_to_immediate(struct decoding *d, enum shape shape)
{
	unsigned int sized = d->other_operand_size && !d->is_wide ? sizeof(u16) : sizeof(u32);

	if (shape == OPERAND || shape == OPERAND_AND_BYTE || shape == OPERAND_AND_WORD ||
	    shape == OPERAND_AND_SIZED)
		read_operand(d);
	switch (shape) {
	case REGISTERS:
	case BYTE:
	case OPERAND_AND_BYTE:
		return sizeof(u8);
	case WORD:
	case OPERAND_AND_WORD:
		return sizeof(u16);
	case WORD_AND_BYTE:
		return sizeof(u16) + sizeof(u8);
	case SIZED:
	case OPERAND_AND_SIZED:
		return sized;
	case FULL_SIZED:
		return d->is_wide ? sizeof(u64) : sized;
	case TARGET:
		return d->is_64_bit ? sizeof(u32) : sized;
	case ADDRESS:
		return address_size(d);
	case FAR_ADDRESS:
		return sized + sizeof(u16);
	case GROUP_3_BYTE:
		return read_operand(d) <= LAST_TEST_OPERATION ? sizeof(u8) : 0;
	case GROUP_3_SIZED:
		return read_operand(d) <= LAST_TEST_OPERATION ? sized : 0;
	default:
		return 0;
	}
}

unsigned int x86_instruction_size(struct cursor code, unsigned int mode)
{
	struct bytes most = cursor_bytes(&code, MIN(cursor_left(&code), LONGEST_INSTRUCTION));
	struct decoding d = { .bytes = cursor_over(most, code.format),
			      .is_64_bit = code.format.word_size == sizeof(u64) };
	enum shape shape = read_opcode(&d);

	(void)mode;
	cursor_bytes(&d.bytes, read_up_to_immediate(&d, shape));
	if (shape == INVALID || d.bytes.overrun)
		return 0;
	return (unsigned int)(most.size - cursor_left(&d.bytes));
}
