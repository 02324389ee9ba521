// SPDX-License-Identifier: LGPL-2.1-or-later
/* 32-bit Arm. Only code with DWARF information is unwound: .ARM.exidx is not read. */
#include <elf.h>

#include "arch/arch.h"

enum { R4 = 4, SP = 13, LR, PC };

static const struct register_range registers[] = { { 0, 0, 15 }, { 0 } };

static u32 rotated_immediate(u32 instruction)
{
	u32 value = instruction & 0xff, shift = 2 * (u32)bit_field(instruction, 8, 4);

	return shift ? value >> shift | value << (32 - shift) : value;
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
	.plt_entry = plt_entry,
};
