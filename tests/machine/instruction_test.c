// SPDX-License-Identifier: GPL-2.0
/* The instruction of an ordinary sample, against objdump and the assembler. */
#include "arch/x86_length.h"
#include "base/lines.h"
#include "image/images.h"
#include "tests/image/program.h"

#define NEED_X86_BINUTILS()                                             \
	do {                                                            \
		if (shell("objdump -i | grep -q elf64-x86-64").status)  \
			SKIP(return, "these binutils do not know x86"); \
	} while (0)

enum { WAIT = 0x9b }; /* x86; objdump shows it as one instruction with the next */

/* Each line of objdump's is "ADDRESS:", the bytes in hex, and the instruction, between tabs. */
static size_t compare_with_objdump(struct __test_metadata *_metadata, const char *path)
{
	struct lines lines = { 0 };
	struct elf_file file;
	size_t count = 0;

	elf_version(EV_CURRENT);
	ASSERT_TRUE(elf_open(&file, path));
	text_puts(&lines.text, shell("objdump -d --insn-width=16 -j .text %s", path).out);
	text_string(&lines.text);
	for (char *line; (line = lines_next(&lines));) {
		const char *address = strsep(&line, "\t"), *bytes = strsep(&line, "\t");
		unsigned int digits = 0;
		struct cursor c;
		struct code code;

		if (!line || strstr(line, "(bad)") || starts_with(line, "."))
			continue;
		ASSERT_TRUE(elf_code(&file, strtoull(address, NULL, 16), &code));
		c = code_cursor(&code, 0);
		if (file.arch->instruction_size == x86_instruction_size && *c.next == WAIT)
			continue;
		for (; *bytes; bytes++)
			digits += *bytes != ' ';
		ASSERT_EQ(digits / 2, arch_instruction_size(file.arch, c, 0))
		TH_LOG("at %s %s", address, line);
		count++;
	}
	lines_close(&lines);
	elf_close(&file);
	return count;
}

/* The host's glibc has AVX-512 too. */
TEST(every_instruction_of_real_x86_programs)
{
	const char *glibc = squeezed(shell("gcc -print-file-name=libc.so.6").out);

	NEED_X86_BINUTILS();
	EXPECT_LT(3000, compare_with_objdump(_metadata, fixture("i386.steps/symfs/w/static")));
	if (!shell("objdump -f %s | grep -q x86-64", glibc).status)
		EXPECT_LT(100000, compare_with_objdump(_metadata, glibc));
}

TEST(the_rare_shapes_of_x86)
{
	static const char both[] =
		"enter $8, $0; ret $8; testb $1, (%eax); testw $1, 4(%esp); notl 0x100(%eax)\n"
		"mov %cr0, REGISTER; extrq $1, $2, %xmm0; insertq $1, $2, %xmm0, %xmm1\n"
		"pfadd (%eax), %mm0; vpcmov %xmm0, (%eax), %xmm1, %xmm2; vfrczps %xmm0, %xmm1\n"
		"bextr $1, %eax, %ebx; vaddph 64(%eax), %zmm1, %zmm2; vzeroupper; xbegin .\n"
		"vpternlogd $1, 0x1000(%eax,%ebx), %zmm1, %zmm2; sha1rnds4 $1, %xmm0, %xmm1\n"
		"pop (REGISTER); imulw $300, (%eax), %ax; mov 0x10(,%eax,4), %eax\n";

	NEED_X86_BINUTILS();
	put_text("64.S", printed("%smovabs $1, %%rax; movabs 1, %%al; addr32 mov 1, %%al\n"
				 ".byte 0x66, 0x66, 0x48, 0xe8, 0, 0, 0, 0\n",
				 both));
	put_text("32.S", printed("%sljmp $1, $2; les (%%eax), %%eax; lds 1, %%eax; aad\n"
				 "bound %%eax, (%%eax); mov 0x300(%%bx,%%si), %%al; inc %%eax\n"
				 "addr16 mov 1, %%bl; addr16 mov 1, %%al\n",
				 both));
	ASSERT_RUNS("gcc -m64 -DREGISTER=%%rax " AS_LIBRARY " 64.S -o 64 && "
		    "gcc -m32 -DREGISTER=%%eax " AS_LIBRARY " 32.S -o 32");
	EXPECT_EQ(24, compare_with_objdump(_metadata, scratch("64")));
	EXPECT_EQ(29, compare_with_objdump(_metadata, scratch("32")));
}

TEST(an_x86_instruction_that_is_cut_off_or_too_long_has_no_size)
{
	static const u8 load[] = { 0x48, 0x8b, 0x84, 0x24, 1, 2, 3, 4 };
	const struct byte_format format = { .word_size = 8 };
	u8 prefixes[17];

	for (size_t size = 0; size <= sizeof(load); size++) {
		struct cursor c = cursor_over((struct bytes){ .data = load, .size = size }, format);

		EXPECT_EQ(size == sizeof(load) ? size : 0, x86_instruction_size(c, 0));
	}
	memset(prefixes, 0x66, sizeof(prefixes));
	prefixes[15] = 0x90;
	EXPECT_EQ(0,
		  x86_instruction_size(
			  cursor_over((struct bytes){ .data = prefixes, .size = 17 }, format), 0));
}

/* The instructions at the labels "a" and "b" of a program for another architecture. */
static const char *instructions_of(const char *triplet, const char *options, const char *source)
{
	const char *statements = printed(PLAIN_EVENT "%s", mapped("/w/p", ""));

	put_text("root/w/p.s", source);
	shell("cd root/w && %s-as %s p.s -o p.o && %s-ld -shared p.o -o p", triplet, options,
	      triplet);
	/* The address of a Thumb function is odd. */
	statements = printed("%s%s%s", statements,
			     sampled(LOADED_AT + (address_in("root/w/p", "a") & ~UINT64_C(1))),
			     sampled(LOADED_AT + (address_in("root/w/p", "b") & ~UINT64_C(1))));
	return without_addresses(run_on(statements, "script -F ip,insnlen,insn"));
}

TEST(arm_goes_by_the_functions_symbol)
{
	NEED_PROGRAM("arm-linux-gnueabihf-as");
	EXPECT_STREQ("ilen: 4 insn: 1e ff 2f e1 ilen: 2 insn: 70 47",
		     instructions_of("arm-linux-gnueabihf", "",
				     ".type a, %function\na: bx lr\n"
				     ".thumb\n.type b, %function\nb: bx lr\n"));
	EXPECT_STREQ("ilen: 0 ilen: 0",
		     instructions_of("arm-linux-gnueabihf", "", "a: bx lr\n.thumb\nb: bx lr\n"));
}

TEST(s390x_has_three_sizes)
{
	NEED_PROGRAM("s390x-linux-gnu-as");
	EXPECT_STREQ("ilen: 2 insn: 07 fe ilen: 6 insn: e3 10 20 00 00 04",
		     instructions_of("s390x-linux-gnu", "", "a: br %r14\nb: lg %r1, 0(%r2)\n"));
}

TEST(a_prefixed_powerpc_instruction_is_one)
{
	NEED_PROGRAM("powerpc64-linux-gnu-as");
	EXPECT_STREQ("ilen: 8 insn: 06 00 00 00 38 60 00 01 ilen: 4 insn: 4e 80 00 20",
		     instructions_of("powerpc64-linux-gnu", "-mpower10", "a: pli 3, 1\nb: blr\n"));
}

TEST(script_prints_it_or_says_that_it_cannot)
{
	const char *statements;
	struct ran ran;

	NEED_X86_BINUTILS();
	put_text("root/w/p.s", "a: addq $1, -16(%rbp)\n");
	ASSERT_RUNS("gcc " AS_LIBRARY " root/w/p.s -o root/w/p");
	statements = printed(PLAIN_EVENT "%s%s", mapped("/w/p", ""),
			     sampled(LOADED_AT + address_in("root/w/p", "a")));
	EXPECT_STREQ("ilen: 5 insn: 48 83 45 f0 01",
		     without_addresses(run_on(statements, "script -F ip,insn,insnlen")));
#ifdef HAVE_CAPSTONE
	EXPECT_HAS(run_on(statements, "script -F ip,disasm").out, "addq $1, -0x10(%rbp)");
#endif
	shell("rm root/w/p");
	ran = run_on(statements, "script -F ip,insn,insnlen");
	EXPECT_STREQ("ilen: 0", without_addresses(ran));
	EXPECT_HAS(ran.err, "instructions that cannot be shown: 1, such as /w/p");
}

TEST_HARNESS_MAIN
