// SPDX-License-Identifier: GPL-2.0
/* What each instruction does to the flow. The GNU assembler makes the opcodes. */
#include "cs-etm/instruction.h"
#include "tests/cs-etm/flow_log.h"
#include "tests/unit.h"

/* Each line is assembled at a multiple of SLOT, and is read as if it were at ADDRESS. */
enum { SLOT = 8, ADDRESS = 0x10000000 };

struct line {
	const char *source, *meaning;
};

static const char *meaning_of(struct bytes code, enum instruction_set set)
{
	static const char *const kinds[] = {
		[INSTRUCTION_ORDINARY] = "",
		[INSTRUCTION_WAIT] = "wait",
		[INSTRUCTION_BARRIER] = "barrier",
	};
	struct instruction i;
	const char *size, *condition;

	if (!instruction_read(&i, code, set))
		return "cut";
	size = i.size == 2 ? "narrow " : "";
	if (!instruction_is_branch(&i))
		return squeezed(printed("%s%s", size, kinds[i.kind]));
	condition = i.is_conditional ? "?" : "";
	if (i.kind == INSTRUCTION_INDIRECT)
		return printed("%s%s%s", size, branch_word(i.flags), condition);
	return printed("%s%s%s %+" PRId64 "%s", size, branch_word(i.flags), condition,
		       (s64)(instruction_target(&i, ADDRESS, set) - ADDRESS),
		       i.exchanges ? " exchange" : "");
}

/* The lines whose meaning is another, each with that. */
static const char *mistakes(const char *triplet, const char *heading, enum instruction_set set,
			    const struct line *lines, size_t count)
{
	struct text source = { 0 }, wrong = { 0 };
	struct bytes code;
	struct ran ran;

	text_printf(&source, "%s\n", heading);
	for (size_t i = 0; i < count; i++)
		text_printf(&source, ".balign %d\n%s\n", SLOT, lines[i].source);
	put_text("code.s", text_string(&source));
	ran = shell("%s-as code.s && %s-objcopy -O binary -j .text a.out code", triplet, triplet);
	if (ran.status)
		return ran.err;
	code = contents(scratch("code"));
	for (size_t i = 0; i < count; i++) {
		const char *meaning = meaning_of(
			(struct bytes){ code.data + i * SLOT, code.size - i * SLOT }, set);

		if (!same_string(meaning, lines[i].meaning))
			text_printf(&wrong, "%s: %s; ", lines[i].source, meaning);
	}
	return text_string(&wrong);
}

TEST(a64)
{
	static const struct line lines[] = {
		{ "b .-0x8000000", "jmp -134217728" },
		{ "bl .+0x7fffffc", "call +134217724" },
		{ "b.ne .-0x100000", "jcc? -1048576" },
		{ "bc.eq .+8", "jcc? +8" },
		{ "cbz w3, .+0xffffc", "jcc? +1048572" },
		{ "cbnz x3, .-4", "jcc? -4" },
		{ "tbz x1, #63, .-0x8000", "jcc? -32768" },
		{ "tbnz w1, #0, .+0x7ffc", "jcc? +32764" },
		{ "br x17", "jmp" },
		{ "braa x1, x2", "jmp" },
		{ "brabz x1", "jmp" },
		{ "blr x3", "call" },
		{ "blrab x1, sp", "call" },
		{ "blraaz x1", "call" },
		{ "ret", "return" },
		{ "ret x5", "return" },
		{ "retab", "return" },
		{ "eret", "iret" },
		{ "eretaa", "iret" },
		{ "isb", "barrier" },
		{ "tstart x4", "barrier" },
		{ "wfi", "wait" },
		{ "wfe", "wait" },
		{ "wfit x2", "wait" },
		{ "wfet x2", "wait" },
		{ "svc #0", "" },
		{ "brk #1", "" },
		{ "dsb sy", "" },
		{ "yield", "" },
		{ "sev", "" },
		{ "tcommit", "" },
		{ "paciasp", "" },
		{ "ldr x0, .+8", "" },
		{ "adr x0, .", "" },
		/* Too new for the assembler. */
		{ ".inst 0x5500005f // retaasppc .-8", "return" },
		{ ".inst 0x5520005f // retabsppc .-8", "return" },
		{ ".inst 0xd65f0be3 // retaasppcr x3", "return" },
		{ ".inst 0xf4023fe1 // cbgt x1, x2, .-4", "jcc? -4" },
		{ ".inst 0x75c28041 // cbeq w1, #5, .+8", "jcc? +8" },
	};

	NEED_PROGRAM("aarch64-linux-gnu-as");
	EXPECT_STREQ("", mistakes("aarch64-linux-gnu", ".arch armv8.8-a+tme", ISA_A64, lines,
				  ARRAY_SIZE(lines)));
}

TEST(a32)
{
	static const struct line lines[] = {
		{ "b .-0x100000", "jmp -1048576" },
		{ "bgt .+4", "jcc? +4" },
		{ "bl .+0x1000", "call +4096" },
		{ "blne .", "call? +0" },
		{ ".inst 0xfb000001 @ blx .+14", "call +14 exchange" },
		{ "bx lr", "return" },
		{ "bxeq lr", "return?" },
		{ "bx r3", "jmp" },
		{ "bxj r3", "jmp" },
		{ "blx r3", "call" },
		{ "pop {r4, pc}", "return" },
		{ "pop {pc}", "return" },
		{ "ldm r0, {r1, pc}", "jmp" },
		{ "ldr pc, [ip, #8]!", "jmp" },
		{ "ldrls pc, [pc, r0, lsl #2]", "jcc?" },
		{ "mov pc, lr", "return" },
		{ "movs pc, lr", "jmp" },
		{ "subs pc, lr, #4", "jmp" },
		{ "add pc, pc, r0, lsl #2", "jmp" },
		{ "rfeia sp!", "jmp" },
		{ "eret", "jmp" },
		{ "isb", "barrier" },
		{ "mcr p15, 0, r0, c7, c5, 4", "barrier" },
		{ "wfi", "wait" },
		{ "nop", "" },
		{ "svc #0", "" },
		{ "pop {r4, lr}", "" },
		{ "push {r4, pc}", "" },
		{ "str pc, [sp]", "" },
		{ "msr cpsr_c, r0", "" },
		{ "pld [r0]", "" },
		{ "smmul r0, r1, r2", "" },
		{ "sdiv r0, r1, r2", "" },
		{ "vmrs APSR_nzcv, fpscr", "" },
	};

	NEED_PROGRAM("arm-linux-gnueabihf-as");
	EXPECT_STREQ("", mistakes("arm-linux-gnueabihf", ".syntax unified\n.arch armv7ve\n.fpu vfp",
				  ISA_A32, lines, ARRAY_SIZE(lines)));
}

TEST(t32)
{
	static const struct line lines[] = {
		{ "b.n .-2044", "narrow jmp -2044" },
		{ "beq.n .+258", "narrow jcc? +258" },
		{ "cbnz r1, .+130", "narrow jcc? +130" },
		{ "b.w .-0xa00000", "jmp -10485760" },
		{ "b.w .+0x400006", "jmp +4194310" },
		{ "blt.w .+0x40006", "jcc? +262150" },
		{ "blt.w .-0x80000", "jcc? -524288" },
		{ "bl .+0x800004", "call +8388612" },
		{ ".inst.w 0xf000e802 @ blx .+8", "call +8 exchange" },
		{ "bx lr", "narrow return" },
		{ "bx r1", "narrow jmp" },
		{ "blx r1", "narrow call" },
		{ "pop {r4, pc}", "narrow return" },
		{ "pop {r8, r9, pc}", "return" },
		{ "ldr pc, [sp], #4", "return" },
		{ "mov pc, lr", "narrow return" },
		{ "add pc, r1", "narrow jmp" },
		{ "ldr pc, [r1, r2, lsl #2]", "jmp" },
		{ "ldr.w pc, [ip, #400]", "jmp" },
		{ "ldr.w pc, [pc, #-8]", "jmp" },
		{ "ldmdb r0, {r1, pc}", "jmp" },
		{ "tbb [pc, r0]", "jmp" },
		{ "tbh [pc, r0, lsl #1]", "jmp" },
		{ "subs pc, lr, #4", "jmp" },
		{ "rfeia sp!", "jmp" },
		{ "isb", "barrier" },
		{ "wfe", "narrow wait" },
		{ "wfi.w", "wait" },
		{ "svc #0", "narrow" },
		{ "udf #1", "narrow" },
		{ "dmb", "" },
		{ "mrs r0, cpsr", "" },
		{ "pld [r0]", "" },
		{ "cmp.w r0, #1", "" },
		{ "ldrexb r0, [r1]", "" },
		{ "ldrd r8, r9, [r1]", "" },
	};

	NEED_PROGRAM("arm-linux-gnueabihf-as");
	EXPECT_STREQ("", mistakes("arm-linux-gnueabihf", ".syntax unified\n.arch armv7ve\n.thumb",
				  ISA_T32, lines, ARRAY_SIZE(lines)));
}

TEST(a_call_from_t32_to_a32_counts_from_a_whole_word)
{
	static const u8 blx[] = { 0x00, 0xf0, 0x02, 0xe8 };
	struct instruction call;

	ASSERT_TRUE(instruction_read(&call, (struct bytes){ blx, sizeof(blx) }, ISA_T32));
	EXPECT_EQ(0x1008, instruction_target(&call, 0x1002, ISA_T32));
	EXPECT_STREQ("cut", meaning_of((struct bytes){ blx, 3 }, ISA_T32));
	EXPECT_STREQ("cut", meaning_of((struct bytes){ blx, 3 }, ISA_A64));
}

TEST_HARNESS_MAIN
