// SPDX-License-Identifier: GPL-2.0
/* ci/lint-layers, on a small tree that breaks each of its rules in turn. */
#include "tests/unit.h"

static const char page[] = "| folder | job |\n"
			   "| `lib/base` | |\n"
			   "| `lib/image` | |\n"
			   "| `util` | |\n"
			   "| `harness` | |\n"
			   "| `synth` | |\n"
			   "| `cmd` | |\n";

/* Makes a sound tree, lets the shell command @change spoil it, and checks it. */
static struct ran check_after(const char *change)
{
	shell("mkdir -p docs lib/base lib/image util harness synth cmd");
	put_text("docs/architecture.md", page);
	put_text("lib/base/low.h", "int low(void);\n");
	put_text("lib/base/low.c", "#include \"base/low.h\"\nint low(void) { return 1; }\n");
	put_text("lib/image/high.h", "int high(void);\n");
	put_text("lib/image/high.c", "#include \"base/low.h\"\n"
				     "const char *const names[] = { \"a constant\" };\n"
				     "int high(void) { return low(); }\n");
	return shell("%s; for f in lib/*/*.c; do cc -fPIC -Ilib -c $f -o ${f%%c}o; done; "
		     "'%s/ci/lint-layers' . lib/*/*.o",
		     change, source_tree());
}

#define EXPECT_REFUSED(change, message)               \
	do {                                          \
		struct ran ran = check_after(change); \
                                                      \
		EXPECT_STATUS(ran, 1);                \
		EXPECT_HAS(ran.err, message);         \
	} while (0)

TEST(a_sound_tree_passes)
{
	EXPECT_STATUS(check_after("true"), 0);
}

TEST(an_include_of_a_later_folder)
{
	EXPECT_REFUSED("echo '#include \"image/high.h\"' >lib/base/other.h",
		       "lib/base/other.h:1: lib/base may not include lib/image");
}

TEST(a_folder_without_a_row)
{
	EXPECT_REFUSED("mkdir lib/new; touch lib/new/a.h", "lib/new has no row");
}

TEST(a_row_without_a_folder)
{
	EXPECT_REFUSED("echo '| `lib/gone` | |' >>docs/architecture.md",
		       "lib/gone, which does not exist");
}

TEST(modules_that_include_each_other)
{
	EXPECT_REFUSED("echo '#include \"base/low.h\"' >lib/base/other.h; "
		       "echo '#include \"base/other.h\"' >>lib/base/low.c",
		       "modules include each other in a circle");
}

TEST(files_that_call_each_other)
{
	EXPECT_REFUSED("echo 'int high(void); int back(void) { return high(); }' >>lib/base/low.c",
		       "files call each other in a circle");
}

TEST(a_static_variable_in_the_library)
{
	EXPECT_REFUSED(
		"echo 'int next(void) { static int count; return count++; }' >>lib/base/low.c",
		"lib/base/low.o:count");
}

TEST(an_architecture_outside_its_folder)
{
	EXPECT_REFUSED("echo '#define MINE EM_S390' >>lib/image/high.h",
		       "lib/image/high.h:2:EM_S390");
}

TEST(a_harness_that_uses_what_it_judges)
{
	EXPECT_REFUSED("echo '#include \"image/high.h\"' >harness/oracle.h",
		       "may not share lib/image/high.h");
}

TEST_HARNESS_MAIN
