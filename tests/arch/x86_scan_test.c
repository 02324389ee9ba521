// SPDX-License-Identifier: GPL-2.0
/* Following x86-64 code that has no call frame information. The assembler makes the bytes. */
#include "arch/x86.h"
#include "tests/unit.h"

/* How far above the stack pointer the return address is, and which saved registers are lost. */
static const char *followed(const char *assembly)
{
	struct code code = { .format = { false, 8 }, .exact = true };
	struct text lost = { 0 };
	struct rule rule;
	char name[16];

	shell("rm -f code; echo '%s' | x86_64-linux-gnu-as -o o && x86_64-linux-gnu-objcopy -O binary -j .text o code",
	      assembly);
	code.bytes = contents(scratch("code"));
	if (!scan_rule(&arch_x86_64, &code, x86_step, &rule))
		return "no rule";
	for (const struct location *l = rule.saved; l < rule.saved + rule.nr_saved; l++)
		if (l->kind == LOCATION_UNKNOWN && arch_x86_64.preserved & BIT(l->target))
			text_printf(&lost, " %s",
				    arch_register_name(&arch_x86_64, l->target, name));
	return printed("%d%s", rule.return_address.offset, text_string(&lost));
}

TEST(each_kind_of_instruction)
{
	static const char *const table[][2] = {
		{ "ret", "0" },
		{ "add $24, %rsp; pop %rbx; ret", "32" },
		{ "sub $0x1000, %rsp; add $0x1008, %rsp; ret", "8" },
		{ "pushq (%rax); pop %rax; pop %rax; ret", "8" },
		{ "test %rbx, %rbx; cmp %rbp, %rbx; cmp $1, %rbx; testl $9, %ebx; ret", "0" },
		{ "mov %rbx, %rax; mov %rbp, 8(%rdi); lea 300(%rbx,%rbp,2), %rcx; ret", "0" },
		{ "mov %rax, %rbx; ret", "0 BX" },
		{ "xor %ebp, %ebp; ret", "0 BP" },
		{ "mov (%rdi), %r12; ret", "0 R12" },
		{ "lea 8(%rax), %rbx; ret", "0 BX" },
		{ "and $1, %r13; shl $3, %r14; neg %r15; ret", "0 R13 R14 R15" },
		{ "movabs $0x1122334455667788, %rbx; inc %rbp; ret", "0 BX BP" },
		{ "sete %bl; movzbl %al, %ebp; ret", "0 BX BP" },
		{ "jmp 1f; ud2; 1: pop %rax; ret", "8" },
		{ "mov %rax, %rsp; ret", "no rule" },
		{ "jmp *%rax", "no rule" },
		{ "call 1f; nop; 1: ret", "no rule" },
	};

	NEED_PROGRAM("x86_64-linux-gnu-as");
	for (size_t i = 0; i < ARRAY_SIZE(table); i++) {
		EXPECT_STREQ(table[i][1], followed(table[i][0]))
		TH_LOG("%s", table[i][0]);
	}
}

TEST_HARNESS_MAIN
