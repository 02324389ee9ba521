// SPDX-License-Identifier: GPL-2.0
/* Learning an execution from a QEMU that loads no plugin. */
#include "base/cursor.h"
#include "synth/a64_access.h"
#include "tests/unit.h"

#define NEED_ARM64()                                   \
	do {                                           \
		NEED_PROGRAM("aarch64-linux-gnu-gcc"); \
		NEED_PROGRAM("qemu-aarch64");          \
	} while (0)

/* Runs "perfproof synth" with a QEMU that refuses plugins, as a static one does. */
static struct ran synth_without_plugin(const char *arguments)
{
	put_text(
		"bin/qemu-aarch64",
		printed("#!/bin/sh\ncase $* in *-plugin*) exit 1 ;; esac\nunset PWD\nexec %s \"$@\"\n",
			squeezed(shell("command -v qemu-aarch64").out)));
	return shell("chmod +x bin/* && PATH=$PWD/bin:$PATH %s synth %s", perfproof_command(),
		     arguments);
}

static bool plugin_loads(void)
{
	return shell("qemu-aarch64 -plugin '%s,to=.' ./p; test -e maps", built("execution-log.so"))
		       .status == 0;
}

static void build_stepped(void)
{
	shell("cp %s/fixtures/workloads/stepped*.c .", source_tree());
	shell("aarch64-linux-gnu-gcc -O2 -pthread stepped.c -o p");
}

/* The plugin is told of each instruction and address by QEMU itself. */
TEST(the_log_gives_what_the_plugin_gives)
{
	static const char *const kinds[] = { "etm", "spe --period 1" };

	NEED_ARM64();
	shell("aarch64-linux-gnu-gcc -O2 -march=armv8.2-a+sve -fno-tree-vectorize -static -nostdlib -ffreestanding %s/fixtures/workloads/traced.c -o p",
	      source_tree());
	if (is_emulated() || !plugin_loads())
		SKIP(return, "this qemu-aarch64 does not load the plugin, to compare with");
	for (size_t i = 0; i < ARRAY_SIZE(kinds); i++) {
		EXPECT_STATUS(perfproof("synth %s -f -o a -- ./p", kinds[i]), 0);
		EXPECT_STATUS(synth_without_plugin(printed("%s -f -o b -- ./p", kinds[i])), 0);
		EXPECT_STATUS(shell("diff a/truth b/truth >&2 && cmp a/perf.data b/perf.data"), 0);
	}
}

/* qsort() calls compare(), and the program's one thread function is in_thread(). */
TEST(the_loader_libraries_and_threads_are_placed)
{
	const char *entered;

	NEED_ARM64();
	build_stepped();
	ASSERT_EQ(0, synth_without_plugin("etm -o a -- ./p t").status);
	entered = squeezed(
		perfproof("script -i a/perf.data --symfs a/symfs --itrace=i1i "
			  "-F tid,ip,sym,symoff | awk '/\\+0x0$/ { print $1, $3 }' | sort -u")
			.out);
	EXPECT_HAS(entered, "70000 main+0x0");
	EXPECT_HAS(entered, "70000 qsort_r+0x0");
	EXPECT_HAS(entered, "70000 inner_handler+0x0");
	EXPECT_HAS(entered, "70001 in_thread+0x0");
	EXPECT_LACKS(entered, "70000 in_thread+0x0");
	EXPECT_STATUS(shell("ls a/symfs/lib/ld-linux-aarch64.so.1"), 0);
}

static const char replaces_code[] =
	"#include <fcntl.h>\n#include <sys/mman.h>\n"
	"int main(void) {\n"
	"int text = PROT_READ | PROT_EXEC;\n"
	"int *code = mmap(0, 4096, text, MAP_PRIVATE, open(\"p\", O_RDONLY), 0);\n"
	"mmap(code, 4096, text | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0);\n"
	"*code = 0xd65f03c0; /* ret */\n"
	"((void (*)(void))code)(); }\n";

TEST(what_the_log_cannot_tell_is_refused)
{
	NEED_ARM64();
	build_stepped();
	EXPECT_HAS(synth_without_plugin("etm -o a -- ./p f").err, "./p starts another process");
	put_text("p.c", replaces_code);
	shell("aarch64-linux-gnu-gcc p.c -o p");
	EXPECT_HAS(synth_without_plugin("etm -o a -- ./p").err, "code of no file ran where ");
	EXPECT_STATUS(shell("test -e a/perf.data"), 1);
}

/* The instruction is at 0x1000. x1 is 0x5000, x2 is -2 in its lower half, and sp is 0x9000. */
static const char *access_of(const char *assembly)
{
	const u64 registers[A64_REGISTERS] = { [1] = 0x5000, [2] = 0xfffffffe, [A64_SP] = 0x9000 };
	struct log_entry instruction = { .address = 0x1000 }, access;
	struct cursor code;

	put_text("s", printed(".arch armv8.4-a+sve; %s\n", assembly));
	if (shell("aarch64-linux-gnu-as s -o o && aarch64-linux-gnu-objcopy -O binary o code")
		    .status)
		return "not assembled";
	code = cursor_over(contents(scratch("code")), (struct byte_format){ .word_size = 8 });
	instruction.opcode = cursor_u32(&code);
	if (!a64_access(&instruction, registers, &access))
		return "none";
	return printed("%s %" PRIx64, access.kind == LOG_STORE ? "store" : "load", access.address);
}

TEST(each_form_of_address)
{
	static const char *const table[][2] = {
		{ "ldr x0, [x1, 24]", "load 5018" },
		{ "strb w0, [sp, 3]", "store 9003" },
		{ "ldrsw x0, [x1, 12]", "load 500c" },
		{ "str q0, [x1, 32]", "store 5020" },
		{ "ldur x0, [x1, -3]", "load 4ffd" },
		{ "str x0, [x1, -16]!", "store 4ff0" },
		{ "ldr x0, [x1], 16", "load 5000" },
		{ "ldr x0, [x1, w2, sxtw 3]", "load 4ff0" },
		{ "ldrh w0, [x1, w2, uxtw]", "load 100004ffe" },
		{ "str q0, [sp, x1, lsl 4]", "store 59000" },
		{ "ldr x0, [x1, xzr]", "load 5000" },
		{ "ldr x0, . - 8", "load ff8" },
		{ "stp x29, x30, [sp, -32]!", "store 8fe0" },
		{ "ldp x29, x30, [sp], 32", "load 9000" },
		{ "ldpsw x3, x4, [x1, 8]", "load 5008" },
		{ "stp q0, q1, [x1, 64]", "store 5040" },
		{ "ldp d0, d1, [x1, -8]", "load 4ff8" },
		{ "ldraa x0, [x1, -16]", "load 4ff0" },
		{ "ldaxr x0, [x1]", "load 5000" },
		{ "stlxr w3, x0, [x1]", "store 5000" },
		{ "ldapr x0, [x1]", "load 5000" },
		{ "stlur x0, [x1, 8]", "store 5008" },
		{ "ldaddal x0, x3, [x1]", "store 5000" },
		{ "casa x0, x3, [x1]", "store 5000" },
		{ "ld1 {v0.16b}, [x1], 16", "load 5000" },
		{ "ldr z0, [x1, 2, mul vl]", "load 5080" },
		{ "str p0, [x1, -1, mul vl]", "store 4ff8" },
		{ "prfm pldl1keep, [x1, 8]", "none" },
		{ "prfm pldl1keep, .", "none" },
		{ "add x0, x1, 8", "none" },
	};

	NEED_PROGRAM("aarch64-linux-gnu-as");
	for (size_t i = 0; i < ARRAY_SIZE(table); i++) {
		EXPECT_STREQ(table[i][1], access_of(table[i][0]))
		TH_LOG("%s", table[i][0]);
	}
}

TEST_HARNESS_MAIN
