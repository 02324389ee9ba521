// SPDX-License-Identifier: LGPL-2.1-or-later
/* The encodings are those of the Arm Architecture Reference Manual, F3 (T32) and F4 (A32). */
#include "arch/arm_step.h"

#include "arch/arm_branch.h"
#include "base/bit_pattern.h"

/* Narrow Thumb instructions. */
#define T16_ADD_OR_SUB_R7 BIT_PATTERN(0xf700, 0x3700)
#define T16_ADD_R7 BIT_PATTERN(0xff00, 0x3700)
#define T16_ADD_REGISTER BIT_PATTERN(0xff00, 0x4400)
#define T16_MOV_REGISTER BIT_PATTERN(0xff00, 0x4600)
#define T16_BX BIT_PATTERN(0xff80, 0x4700)
#define T16_BLX BIT_PATTERN(0xff80, 0x4780)
#define T16_ADD_FROM_SP BIT_PATTERN(0xf800, 0xa800)
#define T16_ADD_OR_SUB_SP BIT_PATTERN(0xff00, 0xb000)
#define T16_ADD_SP BIT_PATTERN(0xff80, 0xb000)
#define T16_CBZ_OR_CBNZ BIT_PATTERN(0xf500, 0xb100)
#define T16_PUSH BIT_PATTERN(0xfe00, 0xb400)
#define T16_POP BIT_PATTERN(0xfe00, 0xbc00)
#define T16_IT_OR_HINT BIT_PATTERN(0xff00, 0xbf00)
#define T16_B_IF BIT_PATTERN(0xf000, 0xd000)
#define T16_UDF BIT_PATTERN(0xff00, 0xde00)
#define T16_B BIT_PATTERN(0xf800, 0xe000)
enum { T16_MOV_SP_R7 = 0x46bd, T16_BX_LR = 0x4770, T16_BX_PC = 0x4778 };

/* Wide Thumb instructions, with the first halfword in bits 31:16. */
#define T32_BRANCH BIT_PATTERN(0xf8008000, 0xf0008000)
#define T32_TABLE_BRANCH BIT_PATTERN(0xfff0ffe0, 0xe8d0f000)
#define T32_PUSH BIT_PATTERN(0xffff0000, 0xe92d0000)
#define T32_PUSH_ONE BIT_PATTERN(0xffff0fff, 0xf84d0d04)
#define T32_POP BIT_PATTERN(0xffff0000, 0xe8bd0000)
#define T32_POP_ONE BIT_PATTERN(0xffff0fff, 0xf85d0b04)
#define T32_POP_LR BIT_PATTERN(0xffffc000, 0xe8bd4000) /* and not the pc */
#define T32_ADD BIT_PATTERN(0xfbe08000, 0xf1000000)
#define T32_ADD_SP BIT_PATTERN(0xfbef8f00, 0xf10d0d00)
#define T32_ADD_R7 BIT_PATTERN(0xfbef8f00, 0xf1070700)
#define T32_SUB BIT_PATTERN(0xfbe08000, 0xf1a00000)
#define T32_ADDW BIT_PATTERN(0xfbf08000, 0xf2000000)
#define T32_SUBW BIT_PATTERN(0xfbf08000, 0xf2a00000)
#define T32_PAIR_WRITEBACK BIT_PATTERN(0xfe600000, 0xe8600000) /* ldrd, strd */
#define T32_SINGLE_WRITEBACK BIT_PATTERN(0xfe800900, 0xf8000900)
#define T32_LDR BIT_PATTERN(0xff700000, 0xf8500000)
#define T32_ON_REGISTERS BIT_PATTERN(0xfe000000, 0xea000000) /* data processing */

/* A32 instructions. Most leave out the condition, in bits 31:28. */
#define A32_B BIT_PATTERN(0x0f000000, 0x0a000000)
#define A32_BL BIT_PATTERN(0x0f000000, 0x0b000000)
#define A32_BLX_IMMEDIATE BIT_PATTERN(0xfe000000, 0xfa000000)
#define A32_BLX BIT_PATTERN(0x0ffffff0, 0x012fff30)
#define A32_BX BIT_PATTERN(0x0ffffff0, 0x012fff10)
#define A32_BX_LR BIT_PATTERN(0x0fffffff, 0x012fff1e)
#define A32_ADD_REGISTER_TO_PC BIT_PATTERN(0x0ffff010, 0x008ff000)
#define A32_PUSH BIT_PATTERN(0x0fff0000, 0x092d0000)
#define A32_PUSH_ONE BIT_PATTERN(0x0fff0fff, 0x052d0004)
#define A32_POP BIT_PATTERN(0x0fff0000, 0x08bd0000)
#define A32_POP_ONE BIT_PATTERN(0x0fff0fff, 0x049d0004)
#define A32_ADD BIT_PATTERN(0x0fe00000, 0x02800000)
#define A32_SUB BIT_PATTERN(0x0fe00000, 0x02400000)
#define A32_MOV_REGISTER BIT_PATTERN(0x0fff0ff0, 0x01a00000)
#define A32_HAS_TARGET BIT_PATTERN(0x08000000, 0x00000000) /* data processing, single loads */
#define A32_SIMD BIT_PATTERN(0xfe000000, 0xf2000000)
#define A32_SIMD_ACCESS BIT_PATTERN(0xff000000, 0xf4000000)
#define A32_SIMD_ACCESS_OR_HINT BIT_PATTERN(0xfe000000, 0xf4000000)
#define A32_ADD_IP_TO_PC 0xe08cf00f /* ends the linker's way to a far function */

/* The same in both instruction sets. */
#define VPUSH BIT_PATTERN(0x0fbf0e00, 0x0d2d0a00)
#define VPOP BIT_PATTERN(0x0fbf0e00, 0x0cbd0a00)

/* Fields of four bits, by their lowest. */
enum {
	RM = 0,
	T16_RM = 3,
	T16_CONDITION = 8,
	T32_RD = 8,
	A32_ROTATION = 8,
	RT = 12, /* in A32 also Rd */
	RN = 16,
	T32_CONDITION = 22,
	A32_CONDITION = 28,
};

/* Conditions. */
enum { CARRY_CLEAR = 3, ALWAYS = 14, NO_CONDITION = 15 };

enum { WORD = 4 };

static unsigned int nibble(u32 i, unsigned int field)
{
	return (unsigned int)bit_field(i, field, 4);
}

/* From the order in memory to that of the manual, for a wide Thumb instruction. */
static u32 first_half_on_top(u32 word)
{
	return word << 16 | word >> 16;
}

static u32 rotated(u32 value, unsigned int shift)
{
	return shift ? value >> shift | value << (32 - shift) : value;
}

u32 a32_constant(u32 instruction)
{
	return rotated((u8)instruction, 2 * nibble(instruction, A32_ROTATION));
}

/* i:imm3:imm8 */
static u32 t32_imm12(u32 i)
{
	return (u32)(bit_field(i, 26, 1) << 11 | bit_field(i, 12, 3) << 8 | (u8)i);
}

/* The forms that repeat a byte are not expanded: no frame has such a size. */
static u32 t32_constant(u32 i)
{
	enum { FIRST_ROTATED = 0x400, LEADING_ONE = 0x80, ROTATION_SHIFT = 7 };
	u32 imm12 = t32_imm12(i);

	if (imm12 < FIRST_ROTATED)
		return imm12;
	return rotated(LEADING_ONE | (u8)imm12, imm12 >> ROTATION_SHIFT);
}

static s64 negated_if(bool negates, s64 amount)
{
	return negates ? -amount : amount;
}

static enum scan_step pop(struct scan *scan, unsigned int mask)
{
	scan_pop(scan, mask);
	if (!(mask & BIT(PC)))
		return SCAN_NEXT;
	scan->value[LR] = scan->value[PC];
	return SCAN_RETURN;
}

static enum scan_step push(struct scan *scan, unsigned int mask)
{
	for (unsigned int reg = PC + 1; reg--;) {
		if (mask & BIT(reg)) {
			scan->sp -= WORD;
			scan_store(scan, reg, 0);
		}
	}
	return SCAN_NEXT;
}

/* A prologue after a call is the next function's: that call does not return. */
static enum scan_step push_in_prologue(struct scan *scan, unsigned int mask)
{
	return scan->has_called ? SCAN_LOST : push(scan, mask);
}

/* A location cannot say "what is in memory there, and so much more". */
static struct location plus(struct location value, s64 amount)
{
	if (value.in_memory && amount)
		return (struct location){ .kind = LOCATION_UNKNOWN };
	value.offset += (s32)amount;
	return value;
}

/* to = from + amount */
static enum scan_step add(struct scan *scan, unsigned int to, unsigned int from, s64 amount)
{
	struct location value = from == SP ? in_register(scan->base, scan->sp) : scan->value[from];

	if (to == PC)
		return from == LR && !amount ? SCAN_RETURN : SCAN_LOST;
	if (to == SP && from == SP)
		scan->sp += amount;
	else if (to == SP)
		return scan_set_stack(scan, from, amount) ? SCAN_NEXT : SCAN_LOST;
	else if (to == R7 || to == FP || to == LR)
		scan->value[to] = plus(value, amount);
	return SCAN_NEXT;
}

/* What is followed by data, or by a push of lr, is a call that does not return. */
static enum scan_step call(struct scan *scan)
{
	struct scan before;

	scan_clobber(scan, LR);
	before = *scan;
	if (exidx_unwind(scan, scan->pc))
		return SCAN_RETURN;
	*scan = before;
	scan->has_called = true;
	return SCAN_NEXT;
}

static bool follows_pop_of_link(const struct scan *scan)
{
	enum { REACH = 3 * WORD };

	for (s64 back = WORD; back <= REACH; back += scan->size) {
		u32 word = code_u32(scan->code, scan_offset(scan) - back);

		/* The A32 instruction has the same bits, but is not in two halves. */
		if (fits_pattern(first_half_on_top(word), T32_POP_LR) ||
		    fits_pattern(word, T32_POP_LR))
			return true;
	}
	return false;
}

/* Once the frame is gone it is a tail call; else it may be a switch. */
static enum scan_step jump_to_register(struct scan *scan, unsigned int reg)
{
	bool frame_is_gone = (!scan->has_called && scan->sp > 0) || follows_pop_of_link(scan);

	return reg == LR || (reg != PC && reg != SP && frame_is_gone) ? SCAN_RETURN : SCAN_LOST;
}

/* A narrow push or pop has a bit for each of r0 to r7, and one more for the register @extra. */
static unsigned int narrow_list(u32 i, unsigned int extra)
{
	return (u8)i | (unsigned int)bit_field(i, 8, 1) << extra;
}

static enum scan_step step_narrow_control(struct scan *scan, u32 i, s64 *distance)
{
	enum { IT_MASK = 0, LONGEST_IT_BLOCK = 4 };

	/* "bx pc" begins the linker's way to a function in Arm code. */
	if (i == T16_BX_PC)
		return SCAN_RETURN;
	if (fits_pattern(i, T16_BLX))
		return call(scan);
	if (fits_pattern(i, T16_BX))
		return jump_to_register(scan, nibble(i, T16_RM));
	/* The lowest bit that is set ends the mask of an "it". */
	if (fits_pattern(i, T16_IT_OR_HINT) && nibble(i, IT_MASK))
		scan->conditional = LONGEST_IT_BLOCK - (unsigned int)__builtin_ctz(i);
	if (fits_pattern(i, T16_CBZ_OR_CBNZ)) {
		*distance = t16_forward(i);
		return SCAN_EITHER;
	}
	if (fits_pattern(i, T16_B_IF) && nibble(i, T16_CONDITION) < ALWAYS) {
		*distance = t16_imm8(i);
		return SCAN_EITHER;
	}
	if (fits_pattern(i, T16_B)) {
		*distance = t16_imm11(i);
		return SCAN_JUMP;
	}
	return fits_pattern(i, T16_UDF) || !i ? SCAN_LOST : SCAN_NEXT;
}

static enum scan_step step_narrow(struct scan *scan, u32 i, s64 *distance)
{
	enum { SUBTRACTS_FROM_SP = 1 << 7, SUBTRACTS_FROM_R7 = 1 << 11 };
	/* D:Rd, where any register can be named, and Rd, where only r0 to r7 can. */
	unsigned int target = (unsigned int)(bit_field(i, 7, 1) << 3 | bit_field(i, 0, 3));
	unsigned int low_target = (unsigned int)bit_field(i, 8, 3);
	s64 imm7 = (s64)bit_field(i, 0, 7), imm8 = (u8)i;

	if (fits_pattern(i, T16_PUSH)) {
		unsigned int list = narrow_list(i, LR);

		return list & BIT(LR) ? push_in_prologue(scan, list) : push(scan, list);
	}
	if (fits_pattern(i, T16_POP))
		return pop(scan, narrow_list(i, PC));
	if (fits_pattern(i, T16_ADD_OR_SUB_SP))
		return add(scan, SP, SP, negated_if(i & SUBTRACTS_FROM_SP, WORD * imm7));
	if (fits_pattern(i, T16_ADD_FROM_SP))
		return add(scan, low_target, SP, WORD * imm8);
	if (fits_pattern(i, T16_ADD_OR_SUB_R7))
		return add(scan, R7, R7, negated_if(i & SUBTRACTS_FROM_R7, imm8));
	if (fits_pattern(i, T16_MOV_REGISTER))
		return add(scan, target, nibble(i, T16_RM), 0);
	if (fits_pattern(i, T16_ADD_REGISTER))
		return target == SP || target == PC ? SCAN_LOST : SCAN_NEXT;
	return step_narrow_control(scan, i, distance);
}

static enum scan_step step_wide_branch(struct scan *scan, u32 i, s64 *distance)
{
	enum { IS_UNCONDITIONAL = 1 << 12, LINKS = 1 << 14 };

	if (i & LINKS)
		return call(scan);
	if (i & IS_UNCONDITIONAL) {
		*distance = t32_imm24(i);
		return SCAN_JUMP;
	}
	*distance = t32_imm20(i);
	return nibble(i, T32_CONDITION) < ALWAYS ? SCAN_EITHER : SCAN_NEXT;
}

/* A table branch is followed to its first case. The table counts halfwords from its own start. */
static enum scan_step step_table_branch(struct scan *scan, u32 i, s64 *distance)
{
	enum { HAS_HALFWORDS = 1 << 4 };
	u32 table = code_u32(scan->code, scan_offset(scan) + T32_PC_AHEAD);
	s64 first_case = i & HAS_HALFWORDS ? (u16)table : (u8)table;

	*distance = T32_PC_AHEAD + 2 * first_case;
	return nibble(i, RN) == PC ? SCAN_JUMP : SCAN_LOST;
}

static bool step_vector(struct scan *scan, u32 i)
{
	bool pushes = fits_pattern(i, VPUSH), pops = fits_pattern(i, VPOP);
	s64 words = (u8)i;

	scan->sp += (pops - pushes) * words * WORD;
	return pushes || pops;
}

/* A store that moves sp down first, or a load that moves it up after. */
static enum scan_step move_stack(struct scan *scan, u32 i, s64 amount, bool up, unsigned int second)
{
	enum { LOADS = 1 << 20 };
	void (*access)(struct scan *, unsigned int, s64) = up ? scan_load : scan_store;

	if (up != !!(i & LOADS))
		return SCAN_LOST;
	scan->sp -= up ? 0 : amount;
	access(scan, nibble(i, RT), 0);
	if (second != NO_REGISTER)
		access(scan, second, WORD);
	scan->sp += up ? amount : 0;
	return SCAN_NEXT;
}

static enum scan_step step_wide(struct scan *scan, u32 i, s64 *distance)
{
	enum { SINGLE_MOVES_UP = 1 << 9, PAIR_MOVES_UP = 1 << 23, SUBTRACTS = 1 << 23 };
	unsigned int base = nibble(i, RN), target = nibble(i, T32_RD), loaded = nibble(i, RT);
	s64 imm8 = (u8)i;

	if (fits_pattern(i, T32_BRANCH))
		return step_wide_branch(scan, i, distance);
	if (fits_pattern(i, T32_PUSH))
		return push_in_prologue(scan, (u16)i);
	if (fits_pattern(i, T32_PUSH_ONE))
		return push_in_prologue(scan, 1U << loaded);
	if (fits_pattern(i, T32_POP))
		return pop(scan, (u16)i);
	if (fits_pattern(i, T32_POP_ONE))
		return pop(scan, 1U << loaded);
	if (fits_pattern(i, T32_ADD) || fits_pattern(i, T32_SUB)) {
		/* With the pc for a target, they are comparisons. */
		if (target == PC)
			return SCAN_NEXT;
		return add(scan, target, base, negated_if(i & SUBTRACTS, t32_constant(i)));
	}
	if (fits_pattern(i, T32_ADDW) || fits_pattern(i, T32_SUBW))
		return add(scan, target, base, negated_if(i & SUBTRACTS, t32_imm12(i)));
	if (nibble(i, A32_CONDITION) == ALWAYS && step_vector(scan, i))
		return SCAN_NEXT;
	if (base == SP && fits_pattern(i, T32_PAIR_WRITEBACK))
		return move_stack(scan, i, WORD * imm8, i & PAIR_MOVES_UP, target);
	if (base == SP && fits_pattern(i, T32_SINGLE_WRITEBACK) && loaded != PC)
		return move_stack(scan, i, imm8, i & SINGLE_MOVES_UP, NO_REGISTER);
	if (fits_pattern(i, T32_ON_REGISTERS) && target == SP)
		scan->base = NO_REGISTER;
	if (fits_pattern(i, T32_TABLE_BRANCH))
		return step_table_branch(scan, i, distance);
	return fits_pattern(i, T32_LDR) && loaded == PC ? SCAN_LOST : SCAN_NEXT;
}

static enum scan_step step_either_width(struct scan *scan, u32 word, s64 *distance)
{
	if (scan->size == sizeof(u32))
		return step_wide(scan, first_half_on_top(word), distance);
	return step_narrow(scan, (u16)word, distance);
}

/* What runs only under a condition is passed over, but for a jump, which may be the only way on. */
static enum scan_step step_thumb(struct scan *scan, u32 word, s64 *distance)
{
	struct scan passed;

	scan->size = (u16)word >= FIRST_WIDE_THUMB ? sizeof(u32) : sizeof(u16);
	if (!scan->conditional)
		return step_either_width(scan, word, distance);
	scan->conditional--;
	passed = *scan;
	return step_either_width(&passed, word, distance) == SCAN_JUMP ? SCAN_EITHER : SCAN_NEXT;
}

static enum scan_step step_arm(struct scan *scan, u32 i, s64 *distance)
{
	unsigned int base = nibble(i, RN), target = nibble(i, RT);
	unsigned int condition = nibble(i, A32_CONDITION);

	*distance = a32_imm24(i);
	if (fits_pattern(i, A32_B) && condition != NO_CONDITION)
		return condition == ALWAYS ? SCAN_JUMP : SCAN_EITHER;
	if (fits_pattern(i, A32_BL) || fits_pattern(i, A32_BLX_IMMEDIATE) ||
	    fits_pattern(i, A32_BLX))
		return call(scan);
	if (fits_pattern(i, A32_BX_LR) || i == A32_ADD_IP_TO_PC)
		return SCAN_RETURN;
	if (condition != ALWAYS || step_vector(scan, i))
		return SCAN_NEXT;
	/* It jumps into a run of like instructions. */
	if (fits_pattern(i, A32_ADD_REGISTER_TO_PC))
		return SCAN_NEXT;
	if (fits_pattern(i, A32_BX))
		return jump_to_register(scan, nibble(i, RM));
	if (fits_pattern(i, A32_PUSH))
		return push_in_prologue(scan, (u16)i);
	if (fits_pattern(i, A32_PUSH_ONE))
		return push_in_prologue(scan, 1U << target);
	if (fits_pattern(i, A32_POP))
		return pop(scan, (u16)i);
	if (fits_pattern(i, A32_POP_ONE))
		return pop(scan, 1U << target);
	if (fits_pattern(i, A32_ADD))
		return add(scan, target, base, a32_constant(i));
	if (fits_pattern(i, A32_SUB))
		return add(scan, target, base, -(s64)a32_constant(i));
	if (fits_pattern(i, A32_MOV_REGISTER))
		return add(scan, target, nibble(i, RM), 0);
	if (fits_pattern(i, A32_HAS_TARGET) && (target == SP || target == PC))
		return SCAN_LOST;
	return SCAN_NEXT;
}

/* Arm instructions run always, or are SIMD, or come in runs of one of the common conditions. */
static bool is_like_arm(const struct code *code, s64 offset)
{
	u32 word = code_u32(code, offset);
	unsigned int condition = nibble(word, A32_CONDITION);

	if (condition == ALWAYS || fits_pattern(word, A32_SIMD) ||
	    fits_pattern(word, A32_SIMD_ACCESS))
		return true;
	return word && condition <= CARRY_CLEAR &&
	       condition == nibble(code_u32(code, offset + WORD), A32_CONDITION) &&
	       condition == nibble(code_u32(code, offset + 2L * WORD), A32_CONDITION);
}

static bool is_among_arm_code(const struct code *code)
{
	enum { WORDS_BEFORE = 8, WORDS_AFTER = 12, SURELY_ARM = 9 };
	int count = 0;

	for (s64 word = -WORDS_BEFORE; word < WORDS_AFTER; word++)
		count += is_like_arm(code, word * WORD);
	return count >= SURELY_ARM;
}

/* Few A32 instructions have no condition. */
static bool cannot_be_arm(u32 word)
{
	return nibble(word, A32_CONDITION) == NO_CONDITION && !fits_pattern(word, A32_SIMD) &&
	       !fits_pattern(word, A32_SIMD_ACCESS_OR_HINT) &&
	       !fits_pattern(word, A32_BLX_IMMEDIATE);
}

bool arm_looks_like_thumb(const struct code *code)
{
	u32 word = code_u32(code, 0);

	if (word == A32_ADD_IP_TO_PC)
		return false;
	/* Only Thumb code begins in the middle of a word. */
	if (code->pc & sizeof(u16))
		return true;
	if ((u16)code_u32(code, -WORD) == T16_BX_PC)
		return false;
	/* The last call of Thumb code may have Arm code after it. */
	return cannot_be_arm(word) || !is_among_arm_code(code);
}

enum scan_step arm_step(struct scan *scan, u32 word, s64 *distance)
{
	if (arm_looks_like_thumb(scan->code))
		return step_thumb(scan, word, distance);
	return step_arm(scan, word, distance);
}

enum scan_step arm_step_from_call(struct scan *scan, u32 instruction, s64 *distance)
{
	(void)instruction, (void)distance;
	scan_clobber(scan, LR);
	return exidx_unwind(scan, scan->pc - 1) ? SCAN_RETURN : SCAN_LOST;
}

enum scan_step thumb_step_epilogue(struct scan *scan, u32 word, s64 *distance)
{
	u32 narrow = (u16)word, wide = first_half_on_top(word);
	bool adds_to_sp = fits_pattern(narrow, T16_ADD_SP) || fits_pattern(wide, T32_ADD_SP);
	bool pops = fits_pattern(narrow, T16_POP) || fits_pattern(wide, T32_POP) ||
		    fits_pattern(wide, T32_POP_ONE);
	/* At -O0 it is the frame pointer that is added to. */
	bool adds_to_r7 = fits_pattern(narrow, T16_ADD_R7) || fits_pattern(wide, T32_ADD_R7);

	if (adds_to_sp || adds_to_r7 || pops || narrow == T16_MOV_SP_R7 || narrow == T16_BX_LR)
		return step_thumb(scan, word, distance);
	return SCAN_LOST;
}
