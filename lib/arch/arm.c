// SPDX-License-Identifier: LGPL-2.1-or-later
/*
 * 32-bit Arm. Without DWARF information the code is followed to its return, or to a call, where
 * .ARM.exidx takes over. Only what moves the stack pointer, or sets a frame pointer, is decoded.
 */
#include <elf.h>
#include <stdlib.h>

#include "arch/exidx.h"

enum {
	ALWAYS = 14,
	THUMB_SVC = 0xdf00,
	BX_PC = 0x4778,
	SIGRETURN = 119,
	RT_SIGRETURN = 173,
	LONGEST_START = 56,
	SURELY_ARM = 9
};
#define ADD_IP_TO_PC 0xe08cf00f /* ends the linker's way to a far function */
/* Where r0 to pc are in the kernel's signal frames: after a siginfo, if any, in a ucontext. */
enum { SIGNAL_REGISTERS = 32, SIGINFO_SIZE = 128 };

static const struct register_range registers[] = { { 0, 0, 15 }, { 0 } };

static u32 rotated(u32 value, u64 shift)
{
	return shift ? value >> shift | value << (32 - shift) : value;
}

static u32 rotated_immediate(u32 instruction)
{
	return rotated(instruction & 0xff, 2 * bit_field(instruction, 8, 4));
}

/* add ip, pc, #a; add ip, ip, #b, once or twice; ldr pc, [ip, #c]! */
static bool plt_entry(const struct code *code, u64 *got_slot)
{
	u32 instruction = code_u32(code, 0);
	s64 offset = 0;

	if (instruction >> 12 != 0xe28fc)
		return false;
	*got_slot = code->pc + 8;
	do {
		*got_slot += rotated_immediate(instruction);
		offset += 4;
		instruction = code_u32(code, offset);
	} while (instruction >> 12 == 0xe28cc);
	*got_slot = (u32)(*got_slot + (instruction & 0xfff));
	return instruction >> 12 == 0xe5bcf;
}

/* mov r7, #number; svc: as Arm code, or as Thumb code with a move of either width. */
static u32 restorer_number(const struct code *code, s64 start)
{
	u32 first = code_u32(code, start), second = code_u32(code, start + 4);

	if (first >> 8 == 0xe3a070 && second >> 24 == 0xef)
		return first & 0xff;
	if ((first & 0xff00ffff) == 0x0700f04f && (u16)second == THUMB_SVC)
		return first >> 16 & 0xff;
	return first >> 8 == (THUMB_SVC << 8 | 0x27) ? first & 0xff : 0;
}

static bool signal_rule(const struct code *code, struct rule *rule)
{
	u32 number = restorer_number(code, 0);

	for (s64 back = 2; code->exact && !number && back <= 4; back += 2)
		number = restorer_number(code, -back);
	if (number != SIGRETURN && number != RT_SIGRETURN)
		return false;
	rule_start(rule,
		   in_register(SP, SIGNAL_REGISTERS + (number == RT_SIGRETURN ? SIGINFO_SIZE : 0)),
		   at_cfa(4L * PC), RULE_SIGNAL);
	rule->stack_pointer = at_cfa(4L * SP);
	for (unsigned int reg = 0; reg <= LR; reg++)
		if (reg != SP)
			rule_save(rule, reg, at_cfa(4L * reg));
	return true;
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
			scan->sp -= 4;
			scan_store(scan, reg, 0);
		}
	}
	return SCAN_NEXT;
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
		scan->value[to] = value.in_memory && amount ?
					  (struct location){ 0 } :
					  (struct location){ value.kind, value.in_memory,
							     value.base,
							     .offset = value.offset + (s32)amount };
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
	for (s64 back = 4; back <= 12; back += scan->size) {
		u32 word = code_u32(scan->code, scan_offset(scan) - back);

		if ((word & 0xc000ffff) == 0x4000e8bd || (word & 0xffffc000) == 0xe8bd4000)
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

static enum scan_step step_narrow(struct scan *scan, u32 i, s64 *distance)
{
	unsigned int high_target = (i >> 4 & 8) | (i & 7), source = i >> 3 & 15;

	if (i >> 9 == 0x5a)
		return scan->has_called && i & 0x100 ? SCAN_LOST :
						       push(scan, (i & 0xff) | (i & 0x100) << 6);
	if (i >> 9 == 0x5e)
		return pop(scan, (i & 0xff) | (i & 0x100) << 7);
	if (i >> 8 == 0xb0)
		return add(scan, SP, SP, (i & 0x80 ? -4 : 4) * (s64)(i & 0x7f));
	if (i >> 11 == 0x15)
		return add(scan, i >> 8 & 7, SP, 4 * (s64)(i & 0xff));
	if (i >> 8 == 0x37 || i >> 8 == 0x3f)
		return add(scan, R7, R7, (i & 0x800 ? -1 : 1) * (s64)(i & 0xff));
	if (i >> 8 == 0x46)
		return add(scan, high_target, source, 0);
	if (i >> 8 == 0x44)
		return high_target == SP || high_target == PC ? SCAN_LOST : SCAN_NEXT;
	/* "bx pc" begins the linker's way to a function in Arm code. */
	if (i == BX_PC)
		return SCAN_RETURN;
	if (i >> 8 == 0x47)
		return i & 0x80 ? call(scan) : jump_to_register(scan, source);
	if (i >> 8 == 0xbf && i & 15)
		scan->conditional = 4 - (unsigned int)__builtin_ctz(i);
	if ((i & 0xf500) == 0xb100)
		*distance = 4 + (s64)(bit_field(i, 9, 1) << 6 | bit_field(i, 3, 5) << 1);
	else if (i >> 12 == 0xd && (i >> 8 & 15) < ALWAYS)
		*distance = 4 + 2 * sign_extend(i, 8);
	else if (i >> 11 == 0x1c)
		*distance = 4 + 2 * sign_extend(i, 11);
	else
		return i >> 8 == 0xde || !i ? SCAN_LOST : SCAN_NEXT;
	return i >> 11 == 0x1c ? SCAN_JUMP : SCAN_EITHER;
}

static enum scan_step step_wide_branch(struct scan *scan, u32 i, s64 *distance)
{
	u64 sign = i >> 26 & 1, j1 = i >> 13 & 1, j2 = i >> 11 & 1, low = (i & 0x7ff) << 1;

	if (i & 0x4000)
		return call(scan);
	if (i & 0x1000) {
		*distance = 4 + sign_extend(sign << 24 | (u64)(j1 == sign) << 23 |
						    (u64)(j2 == sign) << 22 |
						    bit_field(i, 16, 10) << 12 | low,
					    25);
		return SCAN_JUMP;
	}
	*distance =
		4 +
		sign_extend(sign << 20 | j2 << 19 | j1 << 18 | bit_field(i, 16, 6) << 12 | low, 21);
	return (i >> 22 & 15) < ALWAYS ? SCAN_EITHER : SCAN_NEXT;
}

/* vpush and vpop are the same in both instruction sets. */
static bool step_vector(struct scan *scan, u32 i)
{
	bool pushes = (i & 0x0fbf0e00) == 0x0d2d0a00, pops = (i & 0x0fbf0e00) == 0x0cbd0a00;

	scan->sp += (pops - pushes) * 4 * (s64)(i & 0xff);
	return pushes || pops;
}

/* A store that moves sp down first, or a load that moves it up after. */
static enum scan_step move_stack(struct scan *scan, u32 i, s64 amount, u32 up, unsigned int first,
				 unsigned int second)
{
	void (*access)(struct scan *, unsigned int, s64) = i & up ? scan_load : scan_store;

	if (!(i & up) != !(i & BIT(20)))
		return SCAN_LOST;
	scan->sp -= i & up ? 0 : amount;
	access(scan, first, 0);
	if (second != NO_REGISTER)
		access(scan, second, 4);
	scan->sp += i & up ? amount : 0;
	return SCAN_NEXT;
}

static enum scan_step step_wide(struct scan *scan, u32 i, s64 *distance)
{
	unsigned int base = i >> 16 & 15, target = i >> 8 & 15, loaded = i >> 12 & 15;
	u32 twelve = (u32)(bit_field(i, 26, 1) << 11 | bit_field(i, 12, 3) << 8 | (i & 0xff));
	s64 expanded = twelve >> 10 ? rotated(0x80 | (twelve & 0x7f), twelve >> 7) : twelve;

	if ((i & 0xf8008000) == 0xf0008000)
		return step_wide_branch(scan, i, distance);
	if (i >> 16 == 0xe92d || (i & 0xffff0fff) == 0xf84d0d04)
		return scan->has_called ? SCAN_LOST :
					  push(scan, i >> 28 == 0xe ? i & 0xffff : 1U << loaded);
	if (i >> 16 == 0xe8bd || (i & 0xffff0fff) == 0xf85d0b04)
		return pop(scan, i >> 28 == 0xe ? i & 0xffff : 1U << loaded);
	if ((i & 0xfbe08000) == 0xf1000000 || (i & 0xfbe08000) == 0xf1a00000)
		return target == PC ? SCAN_NEXT :
				      add(scan, target, base, i & BIT(23) ? -expanded : expanded);
	if ((i & 0xfbf08000) == 0xf2000000 || (i & 0xfbf08000) == 0xf2a00000)
		return add(scan, target, base, i & BIT(23) ? -(s64)twelve : twelve);
	if (i >> 28 == 0xe && step_vector(scan, i))
		return SCAN_NEXT;
	if (base == SP && (i & 0xfe600000) == 0xe8600000)
		return move_stack(scan, i, 4 * (s64)(i & 0xff), BIT(23), loaded, target);
	if (base == SP && (i & 0xfe800900) == 0xf8000900 && loaded != PC)
		return move_stack(scan, i, i & 0xff, BIT(9), loaded, NO_REGISTER);
	if (i >> 25 == 0x75 && target == SP)
		scan->base = NO_REGISTER;
	/* A table branch is followed to its first case. */
	if ((i & 0xfff0ffe0) == 0xe8d0f000) {
		u32 table = code_u32(scan->code, scan_offset(scan) + 4);

		*distance = 4 + 2 * (s64)(i & 0x10 ? (u16)table : (u8)table);
		return base == PC ? SCAN_JUMP : SCAN_LOST;
	}
	return (i & 0xff700000) == 0xf8500000 && loaded == PC ? SCAN_LOST : SCAN_NEXT;
}

/* What runs only under a condition is passed over, but for a jump, which may be the only way on. */
static enum scan_step step_thumb(struct scan *scan, u32 word, s64 *distance)
{
	struct scan passed;
	enum scan_step result;

	scan->size = (u16)word >= 0xe800 ? 4 : 2;
	if (!scan->conditional)
		return scan->size == 4 ? step_wide(scan, word << 16 | word >> 16, distance) :
					 step_narrow(scan, (u16)word, distance);
	scan->conditional--;
	passed = *scan;
	result = scan->size == 4 ? step_wide(&passed, word << 16 | word >> 16, distance) :
				   step_narrow(&passed, (u16)word, distance);
	return result == SCAN_JUMP ? SCAN_EITHER : SCAN_NEXT;
}

static enum scan_step step_arm(struct scan *scan, u32 i, s64 *distance)
{
	unsigned int base = i >> 16 & 15, target = i >> 12 & 15, rest = i & 0x0fffffff;

	*distance = 8 + 4 * sign_extend(i, 24);
	if (rest >> 24 == 0xa && i >> 28 <= ALWAYS)
		return i >> 28 == ALWAYS ? SCAN_JUMP : SCAN_EITHER;
	if (rest >> 24 == 0xb || i >> 25 == 0x7d || rest >> 4 == 0x12fff3)
		return call(scan);
	if (rest == 0x12fff1e || i == ADD_IP_TO_PC)
		return SCAN_RETURN;
	if (i >> 28 != ALWAYS || step_vector(scan, i))
		return SCAN_NEXT;
	/* add pc, pc, reg: into a run of like instructions. */
	if ((rest & 0xffff010) == 0x8ff000)
		return SCAN_NEXT;
	if (rest >> 4 == 0x12fff1)
		return jump_to_register(scan, i & 15);
	if (rest >> 16 == 0x92d || (rest & 0xfff0fff) == 0x52d0004)
		return scan->has_called ?
			       SCAN_LOST :
			       push(scan, rest >> 16 == 0x92d ? i & 0xffff : 1U << target);
	if (rest >> 16 == 0x8bd || (rest & 0xfff0fff) == 0x49d0004)
		return pop(scan, rest >> 16 == 0x8bd ? i & 0xffff : 1U << target);
	if (rest >> 21 == 0x14 || rest >> 21 == 0x12)
		return add(scan, target, base,
			   (rest >> 21 == 0x14 ? 1 : -1) * (s64)rotated_immediate(i));
	if ((rest & 0xfff0ff0) == 0x1a00000)
		return add(scan, target, i & 15, 0);
	return rest >> 27 || (target != SP && target != PC) ? SCAN_NEXT : SCAN_LOST;
}

/* A sample does not say which set it is. Arm instructions run always, or in runs of a condition. */
static int likeness_to_arm(const struct code *code)
{
	int count = 0;

	for (s64 offset = -32; offset < 48 && !(code->pc & 2); offset += 4) {
		u32 word = code_u32(code, offset), condition = word >> 28;

		count += condition == ALWAYS || word >> 25 == 0x79 || word >> 24 == 0xf4 ||
			 (word && condition < 4 && condition == code_u32(code, offset + 4) >> 28 &&
			  condition == code_u32(code, offset + 8) >> 28);
	}
	return count;
}

static bool is_thumb(const struct code *code)
{
	u32 top = code_u32(code, 0) >> 24;
	bool is_no_arm = top >= 0xf0 && (top < 0xf2 || top > 0xf5) && top >> 1 != 0x7d;

	if (code_u32(code, 0) == ADD_IP_TO_PC ||
	    (!(code->pc & 2) && (u16)code_u32(code, -4) == BX_PC))
		return false;
	/* The last call of Thumb code may have Arm code after it. */
	return is_no_arm || likeness_to_arm(code) < SURELY_ARM;
}

static enum scan_step step(struct scan *scan, u32 word, s64 *distance)
{
	return (is_thumb(scan->code) ? step_thumb : step_arm)(scan, word, distance);
}

static enum scan_step step_from_call(struct scan *scan, u32 instruction, s64 *distance)
{
	(void)instruction, (void)distance;
	scan_clobber(scan, LR);
	return exidx_unwind(scan, scan->pc - 1) ? SCAN_RETURN : SCAN_LOST;
}

static enum scan_step step_epilogue(struct scan *scan, u32 word, s64 *distance)
{
	bool adds_to_sp = (word & 0xff80) == 0xb000 || (word & 0x8f00fbef) == 0x0d00f10d;
	bool pops = (word & 0xfe00) == 0xbc00 || (u16)word == 0xe8bd || (u16)word == 0x4770 ||
		    (word & 0x0fffffff) == 0x0b04f85d;
	/* At -O0 it is the frame pointer that is added to. */
	bool adds_to_r7 = (word & 0xff00) == 0x3700 || (word & 0x8f00fbef) == 0x0700f107;

	return adds_to_sp || adds_to_r7 || (u16)word == 0x46bd || pops ?
		       step_thumb(scan, word, distance) :
		       SCAN_LOST;
}

/* clang describes no epilogue, and gcc not the first of two additions to sp. */
static bool early_rule(const struct code *code, struct rule *rule)
{
	return signal_rule(code, rule) ||
	       (code->exact && is_thumb(code) && scan_rule(&arch_arm, code, step_epilogue, rule));
}

static bool missing_rule(const struct code *code, struct rule *rule)
{
	if (!code->exact && code->pc - code->entry < LONGEST_START) {
		rule_start(rule, in_register(SP, 0), (struct location){ LOCATION_NONE }, 0);
		return true;
	}
	/* The header of a PLT pushes lr, and then uses it. */
	if (code->plt && code->exact) {
		bool pushed = code->pc != code->plt && code->pc < code->plt + 16;

		rule_start(rule, in_register(SP, pushed ? 4 : 0),
			   pushed ? at_cfa(-4) : in_register(LR, 0), RULE_KEEPS_ALL);
		return true;
	}
	return (!code->exact && scan_rule(&arch_arm, code, step_from_call, rule)) ||
	       scan_rule(&arch_arm, code, step, rule);
}

/* A Thumb instruction has a second half if its first begins with 0b11101 or more. */
static unsigned int instruction_size(struct cursor code, unsigned int mode)
{
	enum { FIRST_WIDE_THUMB = 0xe800 };

	return mode && cursor_u16(&code) < FIRST_WIDE_THUMB ? sizeof(u16) : sizeof(u32);
}

const struct arch arch_arm = {
	.name = "arm",
	.unames = "arm armv*",
	.machine = EM_ARM,
	.word_size = 4,
	.register_names = "r0 r1 r2 r3 r4 r5 r6 r7 r8 r9 r10 fp ip sp lr pc",
	.dwarf_to_perf = registers,
	.program_counter = PC,
	.stack_pointer = SP,
	.link_register = LR,
	.preserved = 0xff * BIT(R4),
	.mode_bits = 1,
	.plt_alignment = 4,
	.index_segment_type = PT_ARM_EXIDX,
	.plt_entry = plt_entry,
	.early_rule = early_rule,
	.missing_rule = missing_rule,
	.step = step,
	.instruction_size = instruction_size,
};
