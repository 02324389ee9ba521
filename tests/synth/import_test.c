// SPDX-License-Identifier: GPL-2.0
/* "perfproof fixture" makes the stored fixtures again, from what they keep of their machines. */
#include "tests/unit.h"

#include "image/elf_file.h"
#include "util/paths.h"

#define LEAVES "script -G -F tid,time,ip,sym,symoff,dso"

static struct arena arena;

static const char *chains(void)
{
	return printed("%s/fixtures/workloads/workload.chains", source_tree());
}

/* Those in the fixtures, but not the synthesised, whose machine's name has a dot. */
static struct words of_guests(const char *pattern)
{
	struct words all = { 0 }, kept = { 0 };

	words_add_paths(&all, &arena, fixture(""), pattern);
	array_for_each(path, &all.all) {
		const char *machine = *path + strlen(fixture(""));

		if (machine[strcspn(machine + 1, "./") + 1] == '/')
			append(&kept.all, *path);
	}
	return kept;
}

static const char *folder_of(const char *path)
{
	return printed("%.*s", directory_length(path), path);
}

/* A truth keeps the chains of the day when it was made. Three have been widened since. */
static const char *without_widenings(const char *truth)
{
	return shell("sed 's/ __kernel_vsyscall{0,1}//; s/\\(cmp_spin .libc.{2,\\)[56]/\\1/; "
		     "s/\\(^images .system.*\\) .vdso./\\1/' %s",
		     truth)
		.out;
}

/*
 * No fixture keeps its origin's samples without stacks. Where the origin's stacks have no frame in
 * user space, perfproof's stand in for them.
 */
static void expect_stored_truths(struct __test_metadata *_metadata, const char *machines,
				 const char *objdump)
{
	struct words truths = of_guests(printed("%s/*/truth", machines));

	EXPECT_GE(truths.all.count, 2);
	array_for_each(truth, &truths.all) {
		const char *folder = folder_of(*truth);
		const char *make = printed("fixture truth %s --chains %s --objdump %s", folder,
					   chains(), objdump);
		struct ran ran = perfproof("%s", make);

		if (!strstr(ran.out, "\nsample ")) {
			perfproof(LEAVES " -i %sperf.data --symfs %s../symfs >leaves", folder,
				  folder);
			ran = perfproof("%s --leaves leaves", make);
		}
		EXPECT_STATUS(ran, 0);
		put_text("stored", without_widenings(*truth));
		put_text("made", without_widenings(put_text("made", ran.out)));
		EXPECT_STATUS(
			shell("test -s made && diff stored made >&2 || ! echo %s >&2", *truth), 0);
	}
}

#define TEST_OF_TRUTHS(name, machines, objdump)                     \
	TEST(name)                                                  \
	{                                                           \
		NEED_PROGRAM(objdump);                              \
		expect_stored_truths(_metadata, machines, objdump); \
	}

TEST_OF_TRUTHS(truths_of_x86, "[ix]*86*", "x86_64-linux-gnu-objdump")
TEST_OF_TRUTHS(truths_of_arm64, "arm64", "aarch64-linux-gnu-objdump")
TEST_OF_TRUTHS(truths_of_powerpc, "ppc*", "powerpc64-linux-gnu-objdump")
TEST_OF_TRUTHS(truths_of_s390x, "s390x*", "s390x-linux-gnu-objdump")
TEST_OF_TRUTHS(truths_of_riscv64, "riscv64", "riscv64-linux-gnu-objdump")

static struct ran truth_from(const char *statements)
{
	put_text("chains", statements);
	return perfproof("fixture truth %s --chains chains --objdump x86_64-linux-gnu-objdump",
			 fixture("x86_64/dwarf"));
}

TEST(a_mistake_in_the_chains_has_its_line)
{
	NEED_PROGRAM("x86_64-linux-gnu-objdump");
	EXPECT_HAS(truth_from("\nchain a main>leaf_spin\n").err,
		   "chains:2: the program has no call from main to leaf_spin");
	EXPECT_HAS(truth_from("chain a chain1 main>leaf_spin?\n").out, "\nchain a chain1\n");
	EXPECT_HAS(truth_from("define A main\n").err, "chains:1: expected NAME");
	EXPECT_HAS(truth_from("phase a b\n").err, "chains:1: expected PHASE THREADS PLACES");
	EXPECT_STATUS(truth_from("chian a main\n"), 2);
	EXPECT_HAS(perfproof("fixture truth %s --chains chains --objdump false",
			     fixture("s390x/fp"))
			   .err,
		   "false cannot read it");
}

/* The order of the unnamed images means nothing. */
static const char *sorted_words(const char *path)
{
	return shell("xargs -n 1 <%s | sort | xargs", path).out;
}

TEST(manifests)
{
	struct words manifests = of_guests("*/*/manifest");

	EXPECT_GE(manifests.all.count, 50);
	array_for_each(manifest, &manifests.all) {
		shell("cp %s stored", *manifest);
		/* It has a sample in a stub of libc, and is older than the rule for those. */
		if (ends_with(*manifest, "arm64/pac-fp/manifest"))
			shell("grep -q unnamed stored || echo unnamed libc.so.6 >>stored");
		perfproof(
			"fixture manifest %s --command \"$(sed -n 's/^command *//p' stored)\" >made",
			folder_of(*manifest));
		EXPECT_STREQ(sorted_words("stored"), sorted_words("made"));
	}
}

static const char *printer(const char *name, const char *build_options)
{
	put_text("options", build_options);
	return perfproof("fixture printer %s --build-options options 2>&1", fixture(name)).out;
}

TEST(the_printer_has_the_unwinder_that_its_version_prefers)
{
	static const char both[] = " libunwind: [ on  ]\n libdw-dwarf-unwind: [ on  ]\n";

	EXPECT_STREQ("printer  6.1 i386 libunwind little native\n",
		     printer("i386/dwarf", printed("perf version 6.1.195\n%s", both)));
	EXPECT_STREQ("printer  7.2 s390x libdw big cross\n",
		     printer("s390x/dwarf", printed("perf version 7.2.13\n%s", both)));
	EXPECT_STREQ("printer  6.12 ppc64 libdw little native\n",
		     printer("ppc64el/dwarf", "perf version 6.12\n libunwind: [ OFF ]\n"));
	EXPECT_HAS(printer("i386/dwarf", "hello\n"), "options: it has no \"perf version\"");
}

/* Fills in the zeros of a stored binary's code, and counts how many "fixture blank" makes again. */
static void expect_blanked_as_stored(struct __test_metadata *_metadata, const char *path)
{
	enum { FILLER = 0xa5 };
	/* Most of the stored loaders also lack their functions of one row, which blank keeps. */
	const size_t least_tenths = starts_with(last_component(path), "ld") ? 8 : 9;
	struct bytes stored = contents(path), filled = contents(path), made;
	size_t zeros = 0, zeroed = 0, spoilt = 0;
	struct elf_file file;
	GElf_Shdr text;

	ASSERT_TRUE(elf_open(&file, path) && elf_section_named(&file, ".text", &text));
	for (u64 i = text.sh_offset; i < text.sh_offset + text.sh_size; i++)
		if (!stored.data[i])
			((u8 *)filled.data)[i] = FILLER;
	EXPECT_STATUS(perfproof("fixture blank %s", put_bytes(last_component(path), filled)), 0);
	made = contents(scratch(last_component(path)));
	ASSERT_EQ(stored.size, made.size);
	for (size_t i = 0; i < made.size; i++) {
		zeros += filled.data[i] != stored.data[i];
		zeroed += made.data[i] != filled.data[i];
		spoilt += made.data[i] != filled.data[i] && made.data[i] != stored.data[i];
	}
	/* The rest are padding, and zeros in code that is kept. Arm's has tables of another kind.
	 */
	EXPECT_TRUE(!spoilt && (zeroed > zeros * least_tenths / 10 || file.arch == &arch_arm))
	TH_LOG("%s: %zu of %zu are zeroed, and %zu others", path, zeroed, zeros, spoilt);
	elf_close(&file);
}

TEST(libraries_are_blanked_as_the_stored_ones)
{
	struct ran found = shell("find %s -type f -path '*.steps/*' "
				 "\\( -name 'l*.so.*' -o -name static \\)",
				 fixture(""));

	elf_version(EV_CURRENT);
	EXPECT_GE(occurrences(found.out, "\n"), 20);
	for (const char *path; (path = take_line(&found.out, &arena));)
		expect_blanked_as_stored(_metadata, path);
	EXPECT_HAS(perfproof("fixture blank %s", put_text("notes", "x")).err, "no ELF file");
}

static void expect_stored_statements(struct __test_metadata *_metadata, const char *stored,
				     const char *arguments)
{
	EXPECT_STATUS(perfproof("fixture %s | diff - '%s/tests/%s.inc' >&2", arguments,
				source_tree(), stored),
		      0);
}

/* Two programs run for each instruction, so these are the binaries that differ most. */
TEST(samples_with_lines)
{
	const char *lines = printed("lines %s", fixture("x86_64.source/symfs/w"));

	NEED_PROGRAM("llvm-addr2line");
	if (shell("objdump -i | grep -q x86-64").status)
		SKIP(return, "objdump does not know x86-64");
	expect_stored_statements(_metadata, "source/code/cxx",
				 printed("%s/cxx --bias 0x7f0000000000", lines));
	expect_stored_statements(_metadata, "source/code/module",
				 printed("%s/module.ko --bias 0xffffffffc0001000 --with kernel",
					 lines));
}

TEST(samples_in_stubs)
{
	static const char *const binaries[][2] = {
		{ "x86_64", "x86_64" },
		{ "indirect", "x86_64" },
		{ "i386-ibt", "x86_64" },
		{ "arm64", "aarch64" },
	};

	NEED_PROGRAM("x86_64-linux-gnu-objdump");
	NEED_PROGRAM("aarch64-linux-gnu-objdump");
	for (size_t i = 0; i < ARRAY_SIZE(binaries); i++)
		expect_stored_statements(
			_metadata, printed("symbols/plt/%s", binaries[i][0]),
			printed("stubs %s/%s --bias 0x70000000 --objdump %s-linux-gnu-objdump",
				fixture("any.stubs/symfs/w"), binaries[i][0], binaries[i][1]));
}

TEST(the_script_imports_what_a_guest_left)
{
	const char *stored = fixture("x86_64");

	if (shell("objdump -i | grep -q x86-64").status)
		SKIP(return, "objdump does not know x86-64");
	shell("mkdir g live; cd g; cp -R %1$s/symfs %1$s/kallsyms .; cp %1$s/fp/perf.data fp.data; "
	      "for kind in header report; do cp %1$s/fp/origin.$kind fp.$kind.txt; done; "
	      "cp %1$s/fp/origin.script fp.fields.txt; : >fp.leaves.txt; "
	      "sed -n 's/^command *//p' %1$s/fp/manifest >commands.txt",
	      stored);
	put_text("perfproof", printed("#!/bin/sh\nexec %s \"$@\"\n", perfproof_command()));
	EXPECT_STATUS(shell("chmod +x perfproof; PERFPROOF=./perfproof %s/fixtures/import g live",
			    source_tree()),
		      0);
	EXPECT_STATUS(shell("diff -r -x truth %s/fp live/g/fp >&2", stored), 0);
	EXPECT_STREQ(without_widenings(fixture("x86_64/fp/truth")),
		     without_widenings("live/g/fp/truth"));
}

TEST_HARNESS_MAIN
