// SPDX-License-Identifier: GPL-2.0
/* Inlined calls and source lines of a C++ program at -O2, against addr2line. */
#include "base/lines.h"
#include "image/demangle.h"
#include "image/images.h"
#include "tests/image/program.h"

static const char program[] = "#include <algorithm>\n"
			      "#include <string>\n"
			      "#include <vector>\n"
			      "int count(const std::vector<std::string> &v);\n"
			      "int main(int argc, char **argv) {\n"
			      "	std::vector<std::string> v(argv, argv + argc);\n"
			      "	std::sort(v.begin(), v.end());\n"
			      "	return count(v);\n"
			      "}\n";

/* A second unit, whose tables do not begin at the start of their sections. */
static const char other_unit[] =
	"#include <map>\n"
	"#include <string>\n"
	"#include <vector>\n"
	"namespace n { template <class T> T twice(T x) { return x + x; } }\n"
	"int count(const std::vector<std::string> &v) {\n"
	"	std::map<std::string, int> m;\n"
	"	for (auto &s : v) m[n::twice(s)]++;\n"
	"	return m.size();\n"
	"}\n";

/* "file.c:12" of "/path/file.c:12 (discriminator 3)". */
static const char *plain(char *line)
{
	return last_component(strsep(&line, " "));
}

static void compare_frame(struct __test_metadata *_metadata, const struct source_location *source,
			  size_t depth, const char *function, const char *where)
{
	if (ends_with(where, "?") || ends_with(where, ":0"))
		return;
	ASSERT_LE(depth, source->nr_inlined);
	if (depth == source->nr_inlined) {
		ASSERT_STREQ(where, source->line);
		return;
	}
	ASSERT_STREQ(where, source->inlined[depth].line);
	ASSERT_STREQ(function, source->inlined[depth].function);
}

/* Every instruction of "program", with what @judge says of the same one in "reference". */
static void compare(struct __test_metadata *_metadata, const char *judge)
{
	struct images_options options = { .symfs = "/", .lines = true };
	struct image_key key = { .kind = IMAGE_FILE, .file = { .path = scratch("program") } };
	struct pp_error error;
	struct images *images = images_new(&options, &error);
	struct image *image = images_add(images, &key, "p", "p");
	const char *const *warnings;
	struct arena arena = { 0 };
	struct lines lines = { 0 };
	size_t places = 0, inlined = 0;

	text_puts(&lines.text, shell("objdump -dj .text reference | "
				     "sed -n 's/^ *\\([0-9a-f]*\\):\\t.*\\t.*/\\1/p' | "
				     "%s -aife reference",
				     judge)
				       .out);
	text_string(&lines.text);
	for (char *line = lines_next(&lines); line; places++) {
		const char *address = line;
		const struct source_location *source =
			image_source(image, strtoull(address, NULL, 16));
		size_t depth = 0;

		for (; (line = lines_next(&lines)) && !starts_with(line, "0x"); depth++)
			compare_frame(_metadata, source, depth, demangle(&arena, line),
				      plain(lines_next(&lines)));
		ASSERT_EQ(depth, source->nr_inlined + 1) TH_LOG("at %s", address);
		inlined += source->nr_inlined;
	}
	EXPECT_LT(1000, places);
	EXPECT_LT(3000, inlined);
	EXPECT_EQ(0, images_warnings(images, &warnings)) TH_LOG("%s", warnings[0]);
	images_free(images);
}

/* addr2line 2.40 misreads the file numbers of DWARF 5, so it gets the same code with DWARF 4. */
static bool build_reference(const char *compiler)
{
	put_text("p.cc", program);
	put_text("q.cc", other_unit);
	return !shell("%s -O2 -gdwarf-4 p.cc q.cc -o reference", compiler).status;
}

static bool build_program(const char *compiler, const char *flags)
{
	return !shell("rm -f *.dwo *.dwp && %s -O2 %s -c p.cc q.cc && %s p.o q.o -o program",
		      compiler, flags, compiler)
			.status;
}

TEST(dwarf_5_plain_and_compressed_in_each_way)
{
	static const char *const methods[] = {
		"none",
		"zlib-gnu",
		"zlib-gabi",
#ifdef HAVE_ZSTD
		"zstd",
#endif
	};

	NEED_PROGRAM("g++");
	ASSERT_TRUE(build_reference("g++") && build_program("g++", "-gdwarf-5"));
	ASSERT_RUNS("mv program whole");
	for (size_t i = 0; i < ARRAY_SIZE(methods); i++) {
		ASSERT_RUNS("objcopy --compress-debug-sections=%s whole program", methods[i]);
		compare(_metadata, "addr2line");
	}
}

TEST(separate_compressed_and_shared_with_dwz)
{
	NEED_PROGRAM("g++");
	NEED_PROGRAM("dwz");
	ASSERT_TRUE(build_reference("g++"));
	ASSERT_RUNS("objcopy --only-keep-debug reference p.debug && cp p.debug q.debug && "
		    "dwz -m common -M common p.debug q.debug && test -s common && "
		    "objcopy --compress-debug-sections p.debug && "
		    "objcopy -S --add-gnu-debuglink=p.debug reference program");
	compare(_metadata, "addr2line");
}

TEST(split_by_gcc)
{
	NEED_PROGRAM("g++");
	ASSERT_TRUE(build_reference("g++") && build_program("g++", "-gdwarf-5 -gsplit-dwarf"));
	compare(_metadata, "addr2line");
	ASSERT_TRUE(build_program("g++", "-gdwarf-4 -gsplit-dwarf"));
	compare(_metadata, "addr2line");
}

TEST(split_by_clang_and_packaged)
{
	static const char *const flags[] = { "-gdwarf-4 -gsplit-dwarf", "-gdwarf-5 -gsplit-dwarf" };

	NEED_PROGRAM("clang++");
	NEED_PROGRAM("llvm-dwp");
	ASSERT_TRUE(build_reference("clang++"));
	for (size_t i = 0; i < ARRAY_SIZE(flags); i++) {
		ASSERT_TRUE(build_program("clang++", flags[i]));
		compare(_metadata, "llvm-addr2line");
		ASSERT_RUNS("llvm-dwp p.dwo q.dwo -o program.dwp && rm *.dwo");
		compare(_metadata, "llvm-addr2line");
	}
}

TEST(script_prints_them_inside_the_stack)
{
	struct ran synth;
	const char *out;

	NEED_PROGRAM("g++");
	put_text(
		"i.c",
		"volatile int v;\nstatic inline void inner(void)\n{\n v = 1;\n}\nint main(void)\n{\n inner();\n return 0;\n}\n");
	shell("gcc -O2 -g i.c -o i");
	synth = perfproof("synth steps --from main --repeat 1 -- ./i");
	if (cannot_step_here(synth))
		SKIP(return, "%s", squeezed(synth.err));
	EXPECT_STATUS(synth, 0);
	out = squeezed(
		perfproof("script -F ip,sym,srcline -i synth/perf.data --symfs synth/symfs").out);
	EXPECT_HAS(out, " inner i.c:4 (inlined) ");
	EXPECT_HAS(out, " main i.c:8 ");
	EXPECT_LACKS(perfproof("script --no-inline -i synth/perf.data --symfs synth/symfs").out,
		     "inner");
}

TEST_HARNESS_MAIN
