// SPDX-License-Identifier: GPL-2.0
/* What "perfproof synth" does to the files that are there, and says of a program that fails. */
#include "tests/unit.h"

static void compile(const char *compiler, const char *body)
{
	put_text("p.c", printed("int main(void) { %s; }\n", body));
	shell("%s -static p.c -o p", compiler);
}

TEST(earlier_files_are_safe)
{
	struct ran ran;

	compile("gcc", "return 0");
	ran = perfproof("synth steps -o a --symfs shared --from main -- ./p");
	if (cannot_step_here(ran))
		SKIP(return, "%s", squeezed(ran.err));
	EXPECT_STATUS(perfproof("synth steps -o b --symfs shared --from main -- ./p"), 0);
	shell("mkdir before; cp -R a shared before");
	compile("gcc", "return 3");
	EXPECT_HAS(perfproof("synth steps -o c --symfs shared --from main -- ./p").err,
		   "shared/w/p exists, and is another file");
	EXPECT_STATUS(perfproof("synth steps -f -o a --symfs shared --from absent -- ./p"), 2);
	EXPECT_STATUS(shell("diff -r a before/a && diff -r shared before/shared"), 0);
	ran = perfproof("synth steps -f -o a --symfs shared --from main -- ./p");
	EXPECT_STATUS(ran, 0);
	EXPECT_HAS(ran.err, "./p exited with status 3");
	EXPECT_STATUS(shell("cmp p shared/w/p"), 0);
}

TEST(an_emulated_program_that_fails_is_named)
{
	NEED_PROGRAM("aarch64-linux-gnu-gcc");
	NEED_PROGRAM("qemu-aarch64");
	if (is_emulated())
		SKIP(return, "an emulated perfproof cannot read another process");
	compile("aarch64-linux-gnu-gcc", "return 3");
	EXPECT_HAS(perfproof("synth etm -o a -- ./p").err, "./p exited with status 3");
	EXPECT_HAS(perfproof("synth steps -o b --from main -- ./p").err,
		   "./p exited with status 3");
}

TEST_HARNESS_MAIN
