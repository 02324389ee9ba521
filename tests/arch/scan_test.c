// SPDX-License-Identifier: GPL-2.0
/*
 * Following code that has no call frame information. The assembler makes the bytes. A rule is
 * written as the caller's stack pointer, the return address, and the saved registers that are lost.
 */
#include "arch/arch.h"
#include "tests/unit.h"

struct machine {
	const struct arch *arch;
	bool big_endian;
	const char *triplet, *preamble;
};

static const char *place(const struct arch *arch, const struct location *l)
{
	char name[16];
	const char *sum = printed("%s%+d", arch_register_name(arch, l->base, name), l->offset);

	return l->in_memory ? printed("[%s]", sum) : sum;
}

static const char *followed(const struct machine *m, const char *assembly)
{
	struct code code = { .format = { m->big_endian, m->arch->word_size }, .exact = true };
	const char *lost = "";
	struct rule rule;
	char name[16];

	put_text("s", printed("%s; %s\n", m->preamble, assembly));
	if (shell("%s-as s -o o && %s-objcopy -O binary -j .text o code", m->triplet, m->triplet)
		    .status)
		return "not assembled";
	code.bytes = contents(scratch("code"));
	if (!m->arch->missing_rule(&code, &rule))
		return "no rule";
	for (const struct location *l = rule.saved; l < rule.saved + rule.nr_saved; l++)
		if (l->kind == LOCATION_UNKNOWN && m->arch->preserved & BIT(l->target))
			lost = printed("%s %s", lost, arch_register_name(m->arch, l->target, name));
	return printed("%s %s%s", place(m->arch, &rule.cfa), place(m->arch, &rule.return_address),
		       lost);
}

#define EXPECT_RULES(machine, table)                                               \
	do {                                                                       \
		if (!is_installed(printed("%s-as", (machine).triplet)))            \
			SKIP(return, "%s-as is not installed", (machine).triplet); \
		for (size_t i = 0; i < ARRAY_SIZE(table); i++) {                   \
			const char *got = followed(&(machine), (table)[i][0]);     \
			EXPECT_STREQ((table)[i][1], got)                           \
			TH_LOG("%s", (table)[i][0]);                               \
		}                                                                  \
	} while (0)

TEST(x86_64)
{
	static const struct machine machine = { &arch_x86_64, false, "x86_64-linux-gnu", "" };
	static const char *const table[][2] = {
		{ "ret", "SP+8 [SP+0]" },
		{ "add $24, %rsp; pop %rbx; ret", "SP+40 [SP+32]" },
		{ "sub $0x1000, %rsp; add $0x1008, %rsp; ret", "SP+16 [SP+8]" },
		{ "pushq (%rax); pop %rax; pop %rax; ret", "SP+16 [SP+8]" },
		{ "test %rbx, %rbx; cmp %rbp, %rbx; cmp $1, %rbx; testl $9, %ebx; ret",
		  "SP+8 [SP+0]" },
		{ "mov %rbx, %rax; mov %rbp, 8(%rdi); lea 300(%rbx,%rbp,2), %rcx; ret",
		  "SP+8 [SP+0]" },
		{ "mov %rax, %rbx; ret", "SP+8 [SP+0] BX" },
		{ "xor %ebp, %ebp; ret", "SP+8 [SP+0] BP" },
		{ "mov (%rdi), %r12; ret", "SP+8 [SP+0] R12" },
		{ "lea 8(%rax), %rbx; ret", "SP+8 [SP+0] BX" },
		{ "and $1, %r13; shl $3, %r14; neg %r15; ret", "SP+8 [SP+0] R13 R14 R15" },
		{ "movabs $0x1122334455667788, %rbx; inc %rbp; ret", "SP+8 [SP+0] BX BP" },
		{ "sete %bl; movzbl %al, %ebp; ret", "SP+8 [SP+0] BX BP" },
		{ "jmp 1f; ud2; 1: pop %rax; ret", "SP+16 [SP+8]" },
		{ "mov %rax, %rsp; ret", "no rule" },
		{ "jmp *%rax", "no rule" },
		{ "call 1f; nop; 1: ret", "no rule" },
	};

	EXPECT_RULES(machine, table);
}

TEST(arm64)
{
	static const struct machine machine = { &arch_arm64, false, "aarch64-linux-gnu",
						".arch armv8.3-a" };
	static const char *const table[][2] = {
		{ "ret", "sp+0 lr+0" },
		{ "retaa", "sp+0 lr+0" },
		{ "ldp x29, x30, [sp], 32; ret", "sp+32 [sp+8]" },
		{ "ldr x30, [sp, 24]; add sp, sp, 1, lsl 12; ret", "sp+4096 [sp+24]" },
		{ "ldr x30, [sp], 16; ret", "sp+16 [sp+0]" },
		{ "stp x29, x30, [sp, -16]!; mov x30, 1; ldp x29, x30, [sp], 16; ret",
		  "sp+0 lr+0" },
		{ "ldp q0, q1, [sp], 32; ldr w0, [sp], 16; ldp w0, w1, [sp], 16; ret",
		  "sp+64 lr+0" },
		{ "mov sp, x29; ldp x29, x30, [sp], 16; ret", "x29+16 [x29+8]" },
		{ "mov x29, sp; and sp, x0, -64; mov sp, x29; ret", "sp+0 lr+0" },
		{ "cmp x19, x20; str x19, [x0]; stp x19, x20, [x0]; fmov d19, d0; ldr d20, [x0]; ret",
		  "sp+0 lr+0" },
		{ "mov x19, x0; ldr x20, [x0]; ldrsw x21, [x0]; ret", "sp+0 lr+0 x19 x20 x21" },
		{ "ldr w19, [sp], 16; scvtf d20, x0; fmov d21, x0; ret", "sp+16 lr+0 x19" },
		{ "ldp w19, w20, [sp], 16; ret", "sp+16 lr+0 x19 x20" },
		{ "ldp x19, x20, [x0]; ret", "sp+0 lr+0 x19 x20" },
		{ "ldr x0, [x19], 8; stp x0, x1, [x20, 16]!; ld1 {v0.16b}, [x21], 16; ret",
		  "sp+0 lr+0 x19 x20 x21" },
		{ "ldr x19, 1f; ret; 1: .quad 0", "sp+0 lr+0 x19" },
		{ "prfm pstl2keep, [x0]; ret", "sp+0 lr+0" },
		{ "stxr w19, x0, [x1]; ldxp x20, x21, [x0]; ldadd x0, x22, [x1]; cas x23, x0, [x1]; ret",
		  "sp+0 lr+0 x19 x20 x21 x22 x23" },
		{ "mrs x19, tpidr_el0; fmov x20, d0; umov w21, v0.b[0]; ret",
		  "sp+0 lr+0 x19 x20 x21" },
		{ "ldp x29, x30, [x0]; ret", "no rule" },
		{ "cbz x0, 1f; br x1; 1: tbz x0, 1, 2f; br x1; 2: b.eq 3f; br x1; 3: ret",
		  "sp+0 lr+0" },
		{ "b 1f; brk 0; 1: add sp, sp, 16; ret", "sp+16 lr+0" },
		{ "sub sp, sp, x0; ret", "no rule" },
		{ "bl 1f; 1: ret", "no rule" },
	};

	EXPECT_RULES(machine, table);
}

TEST(s390x)
{
	static const struct machine machine = { &arch_s390x, true, "s390x-linux-gnu", "" };
	static const char *const table[][2] = {
		{ "br %r14", "R15+0 R14+0" },
		{ "lgr %r14, %r1; br %r14", "R15+0 R1+0" },
		{ "lgr %r15, %r11; br %r14", "R11+0 R14+0" },
		{ "lgr %r4, %r14; br %r4", "R15+0 R14+0" },
		{ "aghi %r15, 160; la %r15, 8(%r15); lay %r15, 8192(%r15); br %r14",
		  "R15+8360 R14+0" },
		{ "lmg %r6, %r15, 208(%r15); br %r14", "R15+160 [R15+272]" },
		{ "lg %r14, 272(%r15); aghi %r15, 160; br %r14", "R15+160 [R15+272]" },
		{ "stg %r6, 0(%r1); st %r7, 0(%r1); cg %r8, 0(%r1); br %r14", "R15+0 R14+0" },
		{ "lghi %r6, 1; agr %r7, %r1; lg %r8, 0(%r1); lr %r9, %r1; br %r14",
		  "R15+0 R14+0 R6 R7 R8 R9" },
		{ "je 1f; br %r1; 1: jge 2f; br %r1; 2: cgije %r2, 0, 3f; br %r1; 3: br %r14",
		  "R15+0 R14+0" },
		{ "j 1f; .long 0; 1: jg 2f; .long 0; 2: br %r14", "R15+0 R14+0" },
		{ "ber %r1; br %r14", "R15+0 R14+0" },
		{ "br %r1", "no rule" },
		{ "brasl %r14, 1f; 1: br %r14", "no rule" },
		{ "svc 120; br %r14", "no rule" },
	};

	EXPECT_RULES(machine, table);
}

TEST(ppc64)
{
	static const struct machine machine = { &arch_ppc64, true, "powerpc64-linux-gnu", "" };
	static const char *const table[][2] = {
		{ "blr", "r1+0 link+0" },
		{ "addi 1, 1, 112; ld 0, 16(1); mtlr 0; blr", "r1+112 [r1+128]" },
		{ "mflr 0; std 0, 16(1); stdu 1, -112(1); li 0, 0; addi 1, 1, 112; ld 0, 16(1); mtlr 0; blr",
		  "r1+0 link+0" },
		{ "mflr 0; bcl 20, 31, 1f; 1: mtlr 0; blr", "r1+0 link+0" },
		{ "bcl 20, 31, 1f; 1: blr", "no rule" },
		{ "cmpdi 30, 0; cmpld 30, 31; std 30, 0(3); lfd 30, 0(31); mtctr 30; nop; blr",
		  "r1+0 link+0" },
		{ "li 28, 1; ld 29, 0(3); add 30, 3, 31; blr", "r1+0 link+0 r28 r29 r30" },
		{ "stdu 3, 8(30); blr", "r1+0 link+0 r30" },
		{ "ldu 28, 8(29); lfdu 31, 8(30); blr", "r1+0 link+0 r28 r29 r30" },
		{ "beq 1f; bctr; 1: b 2f; .long 0; 2: blr", "r1+0 link+0" },
		{ "bctrl; blr", "no rule" },
		{ "bl 1f; 1: blr", "no rule" },
		{ "sc; blr", "no rule" },
	};

	EXPECT_RULES(machine, table);
}

TEST(thumb)
{
	static const struct machine machine = {
		&arch_arm, false, "arm-linux-gnueabihf",
		".syntax unified; .arch armv7-a; .fpu neon; .thumb"
	};
	static const char *const table[][2] = {
		{ "nop; bx lr", "sp+0 lr+0" },
		{ "add sp, 8; pop {r4, pc}", "sp+16 [sp+12]" },
		{ "push {r4, lr}; sub sp, 8; add sp, 8; pop {r4, pc}", "sp+0 lr+0" },
		{ "add.w sp, sp, 0x1000; addw sp, sp, 0x104; pop.w {r4-r11, pc}",
		  "sp+4392 [sp+4388]" },
		{ "vpop {d8-d9}; ldr pc, [sp], 4", "sp+20 [sp+16]" },
		{ "ldrd r4, lr, [sp], 16; bx lr", "sp+16 [sp+4]" },
		{ "strd r4, lr, [sp, -16]!; ldrd r4, lr, [sp], 16; bx lr", "sp+0 lr+0" },
		{ "adds r7, 8; mov sp, r7; pop {r7, pc}", "r7+16 [r7+12]" },
		{ "it eq; popeq {r4, r5, pc}; pop {pc}", "sp+4 [sp+0]" },
		{ "cbz r0, 1f; udf 0; udf 0; 1: beq 2f; udf 0; 2: bne.w 3f; udf 0; 3: b.w 4f; udf 0; 4: pop {pc}",
		  "sp+4 [sp+0]" },
		{ "tbb [pc, r0]; .byte 2, 2; udf 0; pop {pc}", "sp+4 [sp+0]" },
		{ "pop.w {r4, lr}; bx r3", "sp+8 [sp+4]" },
		{ "add sp, r0; bx lr", "no rule" },
		{ "nop; bx r3", "no rule" },
	};

	EXPECT_RULES(machine, table);
}

TEST(riscv64)
{
	static const char *const table[][2] = {
		{ "ret", "sp+0 ra+0" },
		{ "ld ra, 24(sp); addi sp, sp, 32; ret", "sp+32 [sp+24]" },
		{ "ld ra, 488(sp); addi sp, sp, 496; ret", "sp+496 [sp+488]" },
		{ "ld ra, 2024(sp); addi sp, sp, 2032; ret", "sp+2032 [sp+2024]" },
		{ "addi sp, sp, -512; sd ra, 504(sp); jal f; ld ra, 504(sp); addi sp, sp, 512; ret; f:",
		  "sp+0 ra+0" },
		{ "li t0, 20000; add sp, sp, t0; ld ra, 8(sp); ret", "sp+20000 [sp+20008]" },
		{ "li t0, -4096; sub sp, sp, t0; ret", "sp+4096 ra+0" },
		{ "sub sp, sp, a0; addi sp, s0, -48; ld ra, 40(sp); addi sp, sp, 48; ret",
		  "s0+0 [s0-8]" },
		{ "addi s0, sp, 680; andi sp, sp, -128; mv sp, s0; ret", "sp+680 ra+0" },
		{ "lw s1, 4(a0); and s0, s0, a0; mul s2, a0, a0; slli s11, a0, 1; ret",
		  "sp+0 ra+0 s0 s1 s2 s11" },
		{ "feq.d s1, fa0, fa1; fmv.x.d s2, fa0; fadd.d f19, f0, f0; fld f8, 8(sp); ret",
		  "sp+0 ra+0 s1 s2" },
		{ "amoadd.w s3, a0, (a1); frflags s4; sw s1, 8(a0); fence; ecall; ret",
		  "sp+0 ra+0 s3 s4" },
		{ "beqz a0, 1f; .fill 107, 2, 0; 1: blt a0, a1, 2f; .fill 1365, 2, 0; 2: ret",
		  "sp+0 ra+0" },
		{ "j 2f; 1: ret; .fill 683, 2, 0; 2: j 4f; 3: j 1b; .fill 174762, 2, 0; 4: j 3b",
		  "sp+0 ra+0" },
		{ "addi sp, sp, 16; auipc t1, 1; jr -8(t1); .fill 2040, 2, 0; ret", "sp+16 ra+0" },
		{ "addi sp, sp, 16; auipc t3, 2; ld t3, 1816(t3); jalr t1, t3", "sp+16 ra+0" },
		{ "jalr a5; ret", "no rule" },
		/* A call that never returns, and the next function. */
		{ "jal f; addi sp, sp, -16; sd ra, 8(sp); ld ra, 8(sp); addi sp, sp, 16; f: ret",
		  "no rule" },
		{ "jr a5", "no rule" },
		{ "add sp, sp, a0; ret", "no rule" },
		{ "ebreak; ret", "no rule" },
		{ "unimp; ret", "no rule" },
	};
	struct machine machine = {
		.arch = &arch_riscv64,
		.triplet = "riscv64-linux-gnu",
		.preamble = ".option norelax; .option rvc",
	};

	EXPECT_RULES(machine, table);
	machine.preamble = ".option norelax; .option norvc";
	EXPECT_RULES(machine, table);
}

TEST_HARNESS_MAIN
