// SPDX-License-Identifier: GPL-2.0
/* Names, lines and code from a kernel module's file. The module and the recording are synthetic. */
#include "tests/image/program.h"

#define MODULE_AT UINT64_C(0xffffffffc0000000)

/* As the loader places them: 0 to 40, then 64 to 80; the one for initialisation is elsewhere. */
static const char sections[] = ".text\n"
			       "usual: .fill 40\n"
			       ".section .init.text, \"ax\"\n"
			       "initial: .fill 200\n"
			       ".section .data.hot, \"aw\"\n"
			       "variable: .fill 200\n"
			       ".section .text.unlikely, \"ax\"\n"
			       ".balign 64\n"
			       "unlikely: .fill 16\n"
			       ".section .plt, \"ax\"\n"
			       ".fill 1\n"
			       ".section .text.late, \"ax\"\n"
			       "after_stubs: .fill 200\n";

static struct ran in_module(const char *file, const char *fields, const u64 *offsets, size_t count)
{
	const char *statements = printed(PLAIN_EVENT "record MMAP misc=1 pid=-1 start=%" PRIu64
						     " length=0x1000 path=/modules/%s\n",
					 MODULE_AT, file);

	for (size_t i = 0; i < count; i++)
		statements = printed("%srecord SAMPLE misc=1 ip=%" PRIu64 " time=1\n", statements,
				     MODULE_AT + offsets[i]);
	return run_on(statements, printed("script -F ip,%s", fields));
}

static struct ran names_of(const char *file)
{
	static const u64 offsets[] = { 4, 48, 68, 100 };

	return in_module(file, "sym,symoff", offsets, ARRAY_SIZE(offsets));
}

static const char expected[] = "usual+0x4 [unknown] unlikely+0x4 [unknown]";

static void build_module(struct __test_metadata *_metadata)
{
	put_text("root/modules/m.s", sections);
	ASSERT_RUNS("cd root/modules && gcc -c m.s -o m.ko");
}

TEST(code_sections_follow_each_other_until_one_that_the_loader_sizes)
{
	build_module(_metadata);
	EXPECT_STREQ(expected, without_addresses(names_of("m.ko")));
}

TEST(a_compressed_module_is_unpacked)
{
	NEED_PROGRAM("zstd");
	build_module(_metadata);
	ASSERT_RUNS("cd root/modules && gzip -k m.ko && xz -k m.ko && zstd -q m.ko && rm m.ko");
	EXPECT_STREQ(expected, without_addresses(names_of("m.ko.gz")));
	EXPECT_STREQ(expected, without_addresses(names_of("m.ko.xz")));
#ifdef HAVE_ZSTD
	EXPECT_STREQ(expected, without_addresses(names_of("m.ko.zst")));
#endif
}

TEST(one_that_does_not_unpack_is_told_once)
{
	static const char *const files[] = { "cut.ko.xz", "cut.ko.zst", "text.ko.zst" };

	NEED_PROGRAM("zstd");
	build_module(_metadata);
	ASSERT_RUNS("cd root/modules && xz <m.ko | head -c 60 >cut.ko.xz && "
		    "zstd <m.ko | head -c 60 >cut.ko.zst && zstd <m.s >text.ko.zst");
	for (size_t i = 0; i < ARRAY_SIZE(files); i++) {
		struct ran ran = names_of(files[i]);

		EXPECT_EQ(1, occurrences(ran.err, printed("%s is not used: ", files[i])));
		EXPECT_LACKS(ran.out, "usual");
	}
}

TEST(lines_are_those_of_each_section)
{
	static const u64 offsets[] = { 0, 256 };

	put_text("root/modules/m.c",
		 "void usual(void) {}\n"
		 "__attribute__((section(\".text.unlikely\"), aligned(256))) void rare(void) {}\n");
	ASSERT_RUNS("cd root/modules && gcc -g -c m.c -o m.ko");
	EXPECT_STREQ(
		"usual m.c:1 rare m.c:2",
		without_addresses(in_module("m.ko", "sym,srcline", offsets, ARRAY_SIZE(offsets))));
}

TEST_HARNESS_MAIN
