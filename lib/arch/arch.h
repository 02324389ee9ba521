/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * What differs between architectures. Each is a struct arch, and a row of the table in arch.c. It
 * is data first, with a hook only for what data cannot say. docs/adding-an-architecture.md
 *
 * Registers have perf's numbers, which are their bits in attr.sample_regs_user. Code is not
 * trusted: what lies outside its segment reads as zeros. Nothing here allocates, and any thread may
 * call it.
 */
#ifndef PERFPROOF_ARCH_ARCH_H
#define PERFPROOF_ARCH_ARCH_H

#include "arch/rule.h"
#include "base/cursor.h"

/* An instruction, and what is known of its surroundings. Addresses are those of the ELF file. */
struct code {
	u64 pc;
	bool exact; /* it is about to run; otherwise it is a return address */
	u64 start; /* of @bytes, the segment */
	struct bytes bytes;
	struct byte_format format;
	u64 plt; /* the start of the PLT section that it is in, or 0 */
	u64 got; /* DT_PLTGOT */
	u64 entry; /* the program's first instruction */
	bool in_vdso;
	/* The architecture's own unwind index, and the segment that it and its tables are in. */
	u64 index, index_size, tables_start;
	struct bytes tables;
};

/* A cursor on the code, @offset bytes from the pc. */
static inline struct cursor code_cursor(const struct code *code, s64 offset)
{
	return cursor_at(code->bytes, code->pc + offset - code->start, code->format);
}

/* The four bytes there, in the order of the code; 0 unless they are all in the segment. */
static inline u32 code_u32(const struct code *code, s64 offset)
{
	struct cursor c = code_cursor(code, offset);

	return cursor_u32(&c);
}

/* @count registers that are in the same order in both numberings. */
struct register_range {
	u8 dwarf, perf, count;
};

/* Where a scan (scan.h) goes after an instruction. */
enum scan_step {
	SCAN_NEXT,
	SCAN_JUMP, /* to the target */
	SCAN_EITHER, /* to the next instruction, or else to the target */
	SCAN_RETURN, /* to the address in the link register, or else on top of the stack */
	SCAN_LOST, /* this path cannot be followed */
};

struct scan;
/*
 * Applies one instruction, whose first four bytes are given, to a scan of the code. A branch sets
 * *@distance, which counts from its own first byte.
 */
typedef enum scan_step scan_fn(struct scan *scan, u32 instruction, s64 *distance);

/* How the kernel's frame-pointer chain of user code begins. */
enum chain_style {
	CHAIN_WHOLE,
	/* A function that has not stored its return address is missing its caller. */
	CHAIN_LACKS_LINK,
	/* The kernel puts the link register second, whether or not it means anything. */
	CHAIN_HAS_LINK,
};

struct arch {
	const char *name;
	const char *unames; /* patterns for "uname -m", between spaces */
	u16 machine; /* ELF's e_machine */
	u8 word_size;
	const struct arch *compat; /* of 32-bit processes on this kernel */

	const char *register_names; /* in perf's order, between spaces */
	const struct register_range *dwarf_to_perf; /* ends with a count of 0 */
	u8 program_counter, stack_pointer;
	u8 link_register; /* NO_REGISTER where a call pushes its return address */
	u64 preserved; /* the registers that a call leaves as they were */

	u8 cfa_bias; /* the CFA less the caller's stack pointer */
	u8 back_chain_link; /* not 0: frames are chained, and the return address is this far in */
	bool saves_below_sp; /* a slot below the stack pointer is in use, not one that was popped */
	const u8 *address_widths; /* if the bits above may hold a signature; ends with 0 */
	u8 mode_bits; /* of a code address, that choose the instruction set */
	enum chain_style chain_style;

	const char *descriptor_section; /* where function symbols point, instead of at code */
	u8 plt_alignment; /* an entry can begin at each multiple of this */
	u32 index_segment_type; /* not 0: the p_type of an unwind index that is not DWARF's */

	/* As arch_instruction_size(). Without it, every instruction has four bytes. */
	unsigned int (*instruction_size)(struct cursor code, unsigned int mode);

	/* Any of the rest may be NULL. One that gives false has nothing to say. */

	/* Whether a PLT entry begins at the pc, and the GOT slot that it jumps through. */
	bool (*plt_entry)(const struct code *code, u64 *got_slot);
	/* Code such as a signal trampoline, whose call frame information is absent or misleads. */
	bool (*early_rule)(const struct code *code, struct rule *rule);
	/* For code without call frame information. It must be sure. */
	bool (*missing_rule)(const struct code *code, struct rule *rule);
	/* Corrects information that is known to be wrong. */
	void (*repair_rule)(struct rule *rule);
	scan_fn *step; /* where clang describes only whole prologues, and no epilogues */
};

extern const struct arch arch_x86_64, arch_i386, arch_arm64, arch_arm, arch_ppc64, arch_ppc32,
	arch_s390x, arch_riscv64;

/* Both give NULL for an architecture that is not supported. A @word_size of 0 means any. */
const struct arch *arch_from_uname(const char *uname);
const struct arch *arch_from_elf(unsigned int machine, unsigned int word_size);

/* Of the one at the cursor; 0 if that is not known. @mode is the mode bits of its function. */
unsigned int arch_instruction_size(const struct arch *arch, struct cursor code, unsigned int mode);

/* perf's number for a DWARF register, or NO_REGISTER. */
unsigned int arch_register(const struct arch *arch, u64 dwarf);
enum { REGISTER_NAME_SIZE = 16 };

/* "unknown" if there is no such register, or @arch is NULL. */
const char *arch_register_name(const struct arch *arch, unsigned int perf,
			       char name[REGISTER_NAME_SIZE]);

#endif
