// SPDX-License-Identifier: LGPL-2.1-or-later
/* The forms and their fields are those of the Arm ARM's encoding index, "Loads and Stores". */
#include "synth/a64_access.h"

#define IS_VECTOR BIT(26)
#define IS_LOAD BIT(22)
#define IS_QUADWORD BIT(23) /* of one vector register */
#define IS_SCALED BIT(12) /* of a register offset */
#define SVE_IS_VECTOR BIT(14) /* and not a predicate */
#define SVE_STORES BIT(30)

/* Fields, as the last two arguments of bit_field(). */
#define RN 5, 5
#define RM 16, 5
#define OPTION 13, 3
#define OPC 22, 2
#define SINGLE_INDEXING 10, 2
#define PAIR_INDEXING 23, 2
#define IMM7 15, 7
#define IMM9 12, 9
#define IMM12 10, 12
#define IMM19 5, 19

enum { ZERO_REGISTER = 31, DOUBLEWORD = 3, QUADWORD = 4 };
/* The field "opc" of a form with one register. */
enum { OPC_STORE, OPC_LOAD, OPC_SIGNED_OR_PREFETCH };
/* The field that says whether the offset is added before the access or after it. */
enum { POST_INDEXED = 1 };
/* The field "option" of a register offset. */
enum { EXTEND_UXTW = 2, EXTEND_SXTW = 6 };

/* An instruction that is being decoded. A form adds to @address, which is the base at first. */
struct operands {
	u32 opcode;
	u64 pc;
	const u64 *registers;
	u64 address;
	bool stores;
};

static unsigned int size_field(u32 opcode)
{
	return (unsigned int)bit_field(opcode, 30, 2);
}

static s64 signed_field(u32 opcode, unsigned int shift, unsigned int width)
{
	return sign_extend(bit_field(opcode, shift, width), width);
}

/* The logarithm of the size of the one register that is moved. */
static unsigned int single_scale(u32 opcode)
{
	bool is_quadword = opcode & IS_VECTOR && opcode & IS_QUADWORD;

	return is_quadword ? QUADWORD : size_field(opcode);
}

/* Sets the direction of a form with one register. False for a prefetch. */
static bool single_direction(struct operands *o)
{
	u64 opc = bit_field(o->opcode, OPC);

	if (o->opcode & IS_VECTOR) {
		o->stores = !(o->opcode & IS_LOAD);
		return true;
	}
	o->stores = opc == OPC_STORE;
	return size_field(o->opcode) != DOUBLEWORD || opc != OPC_SIGNED_OR_PREFETCH;
}

static bool unsigned_offset(struct operands *o)
{
	o->address += bit_field(o->opcode, IMM12) << single_scale(o->opcode);
	return single_direction(o);
}

static bool unscaled_offset(struct operands *o)
{
	if (bit_field(o->opcode, SINGLE_INDEXING) != POST_INDEXED)
		o->address += (u64)signed_field(o->opcode, IMM9);
	return single_direction(o);
}

static bool register_offset(struct operands *o)
{
	u64 number = bit_field(o->opcode, RM), extension = bit_field(o->opcode, OPTION);
	u64 offset = number == ZERO_REGISTER ? 0 : o->registers[number];
	bool is_scaled = o->opcode & IS_SCALED;

	if (extension == EXTEND_UXTW)
		offset = (u32)offset;
	else if (extension == EXTEND_SXTW)
		offset = (u64)sign_extend(offset, 32);
	o->address += is_scaled ? offset << single_scale(o->opcode) : offset;
	return single_direction(o);
}

static bool literal(struct operands *o)
{
	o->address = o->pc + (u64)(4 * signed_field(o->opcode, IMM19));
	return size_field(o->opcode) != DOUBLEWORD;
}

static bool pair(struct operands *o)
{
	unsigned int opc = size_field(o->opcode);
	s64 size = o->opcode & IS_VECTOR ? 4 << opc : 4 << opc / 2;

	if (bit_field(o->opcode, PAIR_INDEXING) != POST_INDEXED)
		o->address += (u64)(size * signed_field(o->opcode, IMM7));
	o->stores = !(o->opcode & IS_LOAD);
	return true;
}

static bool authenticated_load(struct operands *o)
{
	enum { ADDRESS_BITS = 48 };
	u64 offset = bit_field(o->opcode, 22, 1) << 9 | bit_field(o->opcode, IMM9);

	o->address = bit_field(o->address, 0, ADDRESS_BITS) + (u64)(8 * sign_extend(offset, 10));
	return true;
}

static bool at_base(struct operands *o)
{
	o->stores = !(o->opcode & IS_LOAD);
	return true;
}

static bool load_at_base(struct operands *o)
{
	o->stores = false;
	return true;
}

static bool atomic(struct operands *o)
{
	o->stores = true;
	return true;
}

/* The offset counts registers. A predicate has one bit for each byte of a vector. */
static bool whole_sve_register(struct operands *o)
{
	u64 offset = bit_field(o->opcode, 16, 6) << 3 | bit_field(o->opcode, 10, 3);
	s64 size = o->opcode & SVE_IS_VECTOR ? A64_VECTOR_BYTES : A64_VECTOR_BYTES / 8;

	o->address += (u64)(size * sign_extend(offset, 9));
	o->stores = o->opcode & SVE_STORES;
	return true;
}

/* The first row that fits counts. */
static const struct form {
	u32 mask, value;
	bool (*decode)(struct operands *operands);
} forms[] = {
	{ .mask = 0x3b000000, .value = 0x39000000, .decode = unsigned_offset },
	{ .mask = 0x3b200000, .value = 0x38000000, .decode = unscaled_offset },
	{ .mask = 0x3f200c00, .value = 0x19000000, .decode = unscaled_offset }, /* ldapur, stlur */
	{ .mask = 0x3b200c00, .value = 0x38200800, .decode = register_offset },
	{ .mask = 0x3b000000, .value = 0x18000000, .decode = literal },
	{ .mask = 0x3a000000, .value = 0x28000000, .decode = pair },
	{ .mask = 0xff200400, .value = 0xf8200400, .decode = authenticated_load },
	{ .mask = 0x3ffffc00, .value = 0x38bfc000, .decode = load_at_base }, /* ldapr */
	{ .mask = 0x3f200c00, .value = 0x38200000, .decode = atomic },
	{ .mask = 0x3fa00000, .value = 0x08a00000, .decode = atomic }, /* cas */
	{ .mask = 0xbfa00000, .value = 0x08200000, .decode = atomic }, /* casp */
	{ .mask = 0x3f000000, .value = 0x08000000, .decode = at_base }, /* exclusive, ordered */
	{ .mask = 0xbe000000, .value = 0x0c000000, .decode = at_base }, /* SIMD structures */
	{ .mask = 0xffc0a000, .value = 0x85800000, .decode = whole_sve_register }, /* ldr */
	{ .mask = 0xffc0a000, .value = 0xe5800000, .decode = whole_sve_register }, /* str */
};

bool a64_access(const struct log_entry *instruction, const u64 registers[A64_REGISTERS],
		struct log_entry *access)
{
	struct operands operands = {
		.opcode = instruction->opcode,
		.pc = instruction->address,
		.registers = registers,
		.address = registers[bit_field(instruction->opcode, RN)],
	};

	for (const struct form *form = forms; form < forms + ARRAY_SIZE(forms); form++) {
		if ((operands.opcode & form->mask) != form->value)
			continue;
		if (!form->decode(&operands))
			return false;
		*access = (struct log_entry){
			.address = operands.address,
			.kind = operands.stores ? LOG_STORE : LOG_LOAD,
		};
		return true;
	}
	return false;
}
