// SPDX-License-Identifier: GPL-2.0
/* Inlined calls and source lines of a C++ program at -O2, against addr2line. */
#include "base/lines.h"
#include "image/demangle.h"
#include "image/images.h"
#include "tests/unit.h"

static const char program[] =
	"#include <algorithm>\n#include <map>\n#include <string>\n#include <vector>\nnamespace n { template <class T> T twice(T x) { return x + x; } }\nint main(int argc, char **argv) {\n std::vector<std::string> v(argv, argv + argc);\n std::map<std::string, int> m;\n std::sort(v.begin(), v.end());\n for (auto &s : v) m[n::twice(s)]++;\n return m.size();\n}\n";

/* "file.c:12" of "/path/file.c:12 (discriminator 3)". */
static const char *plain(char *line)
{
	return last_component(strsep(&line, " "));
}

static void compare(struct __test_metadata *_metadata, const char *reference)
{
	struct pp_error error;
	struct images *images = images_new(&(struct images_options){ "/", .lines = true }, &error);
	struct image *image = images_add(
		images, &(struct image_key){ IMAGE_FILE, { scratch("program") } }, "p", "p");
	struct lines lines = { 0 };
	size_t places = 0, inlined = 0;
	char *line;

	text_puts(
		&lines.text,
		shell("objdump -dj .text %s | sed -n 's/^ *\\([0-9a-f]*\\):\\t.*\\t.*/\\1/p' | addr2line -aife %s",
		      reference, reference)
			.out);
	text_string(&lines.text);
	for (line = lines_next(&lines); line;) {
		const struct source_location *source =
			image_source(image, strtoull(line, NULL, 16));
		const char *address = line;
		size_t depth = 0;

		for (; (line = lines_next(&lines)) && !starts_with(line, "0x"); depth++) {
			const char *function = demangle(&(struct arena){ 0 }, line),
				   *where = plain(lines_next(&lines));

			if (ends_with(where, "?") || ends_with(where, ":0"))
				continue;
			ASSERT_TRUE(source && depth <= source->nr_inlined) TH_LOG("at %s", address);
			ASSERT_STREQ(where, depth < source->nr_inlined ?
						    source->inlined[depth].line :
						    source->line)
			TH_LOG("at %s", address);
			if (depth < source->nr_inlined)
				ASSERT_STREQ(function, source->inlined[depth].function)
			TH_LOG("at %s", address);
		}
		ASSERT_EQ(depth, source ? source->nr_inlined + 1 : 1) TH_LOG("at %s", address);
		places++;
		inlined += depth - 1;
	}
	EXPECT_LT(1000, places);
	EXPECT_LT(3000, inlined);
}

/* addr2line 2.40 misreads the file numbers of DWARF 5, so it gets the same code with DWARF 4. */
static bool build(const char *flags)
{
	put_text("p.cc", program);
	return !shell("g++ -O2 -gdwarf-4 p.cc -o reference && g++ -O2 %s p.cc -o program", flags)
			.status;
}

TEST(plain_dwarf_5)
{
	NEED_PROGRAM("g++");
	ASSERT_TRUE(build("-gdwarf-5"));
	compare(_metadata, "reference");
}

TEST(separate_compressed_and_shared_with_dwz)
{
	NEED_PROGRAM("g++");
	NEED_PROGRAM("dwz");
	ASSERT_TRUE(build("-gdwarf-4"));
	ASSERT_EQ(
		0,
		shell("objcopy --only-keep-debug program p.debug && cp p.debug q.debug && dwz -m common -M common p.debug q.debug && objcopy --compress-debug-sections p.debug && objcopy -S --add-gnu-debuglink=p.debug program && test -s common")
			.status);
	compare(_metadata, "reference");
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
