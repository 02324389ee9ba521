// SPDX-License-Identifier: GPL-2.0
/*
 * The lines and inlined calls that samples get, and what is told when they cannot be had. The
 * recordings are synthetic; labels in the program's source say where each address is.
 */
#include "image/images.h"
#include "tests/image/program.h"

static const char program[] =
	/* 1 */ "#define INLINE static inline __attribute__((always_inline))\n"
		/* 2 */ "#define LABEL(name) __asm__ volatile(#name \": nop\")\n"
		/* 3 */ "INLINE void inner(void) { LABEL(in_inner); }\n"
		/* 4 */ "INLINE void outer(void) { inner(); }\n"
		/* 5 */ "void leaf(void) { outer(); }\n"
		/* 6 */ "INLINE void calling(void) { __asm__ volatile(\"nop\"); }\n"
		/* 7 */ "INLINE void following(void) { LABEL(returned_to); }\n"
		/* 8 */ "void caller(void) { calling();\n"
		/* 9 */ "	following(); }\n";

/* The labels are kept only in a copy, where they do not take the functions' names. */
static void build_program(struct __test_metadata *_metadata, const char *flags)
{
	put_text("root/w/p.c", program);
	ASSERT_RUNS("cd root/w && gcc " AS_LIBRARY " -O1 -g -fdebug-prefix-map=\"$PWD\"=/w %s "
		    "-c p.c && gcc " AS_LIBRARY " -Wl,--build-id p.o -o ../../labelled && "
		    "objcopy -N in_inner -N returned_to ../../labelled p",
		    flags);
}

static u64 label(const char *name)
{
	return LOADED_AT + address_in("labelled", name);
}

/* The "nop" of calling() stands for a call. */
static struct ran stack(const char *command)
{
	return run_on(printed(CHAIN_EVENT "%srecord SAMPLE misc=2 pid=7 tid=7 time=1 ip=%" PRIu64
					  " callchain=-512,%" PRIu64 ",%" PRIu64 "\n",
			      mapped("/w/p", ""), label("in_inner"), label("in_inner"),
			      label("returned_to")),
		      command);
}

static struct ran names(void)
{
	return stack("script -F ip,sym");
}

static const char whole_stack[] = "inner (inlined) outer (inlined) leaf calling (inlined) caller";

TEST(a_samples_line_is_that_of_its_instruction)
{
	build_program(_metadata, "");
	EXPECT_STREQ("leaf p.c:3", without_addresses(stack("script -G -F ip,sym,srcline")));
	EXPECT_HAS(stack("report --stdio --no-children -g none --sort srcline").out, "p.c:3");
	EXPECT_STREQ("leaf p.c:3 caller p.c:6",
		     without_addresses(stack("script --no-inline -F ip,sym,srcline")));
}

TEST(a_recorded_chain_has_the_calls_inlined_before_each_return_address)
{
	build_program(_metadata, "");
	EXPECT_STREQ("inner p.c:3 (inlined) outer p.c:4 (inlined) leaf p.c:5 "
		     "calling p.c:6 (inlined) caller p.c:8",
		     without_addresses(stack("script -F ip,sym,srcline")));
	EXPECT_STREQ(whole_stack, without_addresses(stack("script -F ip,sym --max-stack 2")));
	EXPECT_STREQ("inner (inlined) outer (inlined) leaf",
		     without_addresses(stack("script -F ip,sym --max-stack 1")));
}

TEST(a_compressed_debug_frame_does_not_hide_the_other_sections)
{
	struct image_key key = { .kind = IMAGE_FILE, .file = { .path = "/w/p" } };
	struct images_options options = { .symfs = scratch("root") };
	enum search_result why;
	struct pp_error error;
	struct image *image;
	u64 offset;

	/* The types make .debug_info longer, once unpacked, than what follows it in the file. */
	build_program(_metadata,
		      "-fno-asynchronous-unwind-tables -fno-unwind-tables "
		      "-fno-eliminate-unused-debug-types -include elf.h -include stdio.h "
		      "-include pthread.h -include signal.h -fno-merge-debug-strings");
	ASSERT_RUNS("objcopy --compress-debug-sections=zlib root/w/p");
	image = images_add(images_new(&options, &error), &key, "p", "p");
	offset = label("in_inner") - LOADED_AT;
	ASSERT_NE(NULL, image_binary(image, &why));
	ASSERT_TRUE(elf_has_section(image_binary(image, &why), ".debug_frame"));
	EXPECT_NE(NULL, image_rule(image, offset, true));
	EXPECT_EQ(2, image_source(image, offset)->nr_inlined);
}

static void damage_section(struct __test_metadata *_metadata, const char *name, size_t offset)
{
	struct elf_file file;
	GElf_Shdr header;

	elf_version(EV_CURRENT);
	ASSERT_TRUE(elf_open(&file, scratch("root/w/p")));
	ASSERT_NE(NULL, elf_section_named(&file, name, &header));
	ASSERT_RUNS("printf '\\377\\377\\377\\377' | dd of=root/w/p bs=1 seek=%" PRIu64
		    " conv=notrunc",
		    (u64)(header.sh_offset + offset));
	elf_close(&file);
}

TEST(a_section_that_does_not_unpack_is_told_once)
{
	static const char *const methods[] = { "zlib", "zstd" };

	for (size_t i = 0; i < ARRAY_SIZE(methods); i++) {
		struct ran ran;

		build_program(_metadata, "");
		ASSERT_RUNS("objcopy --compress-debug-sections=%s root/w/p", methods[i]);
		damage_section(_metadata, ".debug_info", sizeof(Elf64_Chdr));
		ran = names();
		EXPECT_STREQ("leaf caller", without_addresses(ran));
		EXPECT_EQ(1, occurrences(ran.err, "debug sections that cannot be read"));
		EXPECT_HAS(ran.err, "root/w/p: ");
	}
}

TEST(damaged_dwarf_is_told)
{
	build_program(_metadata, "");
	damage_section(_metadata, ".debug_line", 0);
	EXPECT_HAS(stack("script -F ip,srcline").err,
		   "/w/p: units of debug information that cannot be read in full: 1");
}

TEST(a_dwo_is_found_under_symfs_where_it_was_written_or_beside_the_binary)
{
	build_program(_metadata, "-gsplit-dwarf");
	EXPECT_STREQ(whole_stack, without_addresses(names()));
	EXPECT_STREQ("", names().err);
	build_program(_metadata, "-gsplit-dwarf -fdebug-prefix-map=\"$PWD\"=/build");
	EXPECT_STREQ(whole_stack, without_addresses(names()));
	ASSERT_RUNS("mkdir root/build && mv root/w/p.dwo root/build");
	EXPECT_STREQ(whole_stack, without_addresses(names()));
}

TEST(a_dwo_that_is_missing_or_of_another_build_is_told_once)
{
	struct ran ran;

	build_program(_metadata, "-gsplit-dwarf");
	ASSERT_RUNS("cd root/w && echo 'int more;' >>p.c && gcc -O1 -g -gsplit-dwarf -c p.c");
	ran = names();
	EXPECT_STREQ("leaf caller", without_addresses(ran));
	EXPECT_EQ(1, occurrences(ran.err, "of another build: 1, such as p.dwo"));
	shell("rm root/w/p.dwo");
	ran = stack("script -F ip,sym,srcline");
	EXPECT_STREQ("leaf p.c:3 caller p.c:6", without_addresses(ran));
	EXPECT_EQ(1, occurrences(ran.err, ".dwo files are missing: 1, such as p.dwo"));
}

TEST(a_dwo_outside_symfs_is_not_used)
{
	build_program(_metadata, "-gsplit-dwarf -fdebug-prefix-map=\"$PWD\"=\"$HOME\"");
	ASSERT_RUNS("mv root/w/p.dwo .");
	EXPECT_STREQ("leaf caller", without_addresses(names()));
}

TEST(a_missing_dwz_file_is_told)
{
	NEED_PROGRAM("dwz");
	build_program(_metadata, "-gdwarf-4");
	ASSERT_RUNS("cd root/w && cp p q && dwz -m common -M /w/common p q");
	EXPECT_STREQ(whole_stack, without_addresses(names()));
	shell("rm root/w/common");
	EXPECT_HAS(names().err, "inlined calls may lack names, as /w/common was not found");
}

TEST(the_kernel_has_lines_from_vmlinux_also_with_kallsyms)
{
	const char *statements;

	build_program(_metadata, "");
	put_text("kallsyms", printed("%" PRIx64 " T leaf\n", label("leaf")));
	statements = printed(PLAIN_EVENT "record MMAP misc=1 pid=-1 start=%d length=0x100000 "
					 "file_offset=%" PRIu64 " path=[kernel.kallsyms]leaf\n"
					 "record SAMPLE misc=1 ip=%" PRIu64 " time=1\n",
			     LOADED_AT, label("leaf"), label("in_inner"));
	EXPECT_STREQ("leaf p.c:3", without_addresses(run_on(
					   statements, "script -F ip,sym,srcline "
						       "--vmlinux root/w/p --kallsyms kallsyms")));
}

TEST_HARNESS_MAIN
