// SPDX-License-Identifier: GPL-2.0
/* What ci/compare builds and keeps. "make check-bisect" tries it with real builds of perf. */
#include "tests/unit.h"

#define COMMIT "git -c user.name=t -c user.email=t@example.invalid commit -qam"

/* A "perf" is the text of its source files, and the word "broken" in them fails the build. */
static const char build_perf[] =
	"#!/bin/sh\n"
	"cat \"$KSRC\"/tools/perf/*.[co] 2>/dev/null | xargs | tee -a ~/built >\"$2\"\n"
	"! grep -q broken \"$2\"\n";

/* As "perfproof check --perf PERF ...", for which a perf with the word "fault" is worse. */
static const char judge[] =
	"#!/bin/sh\n"
	"case $* in\n"
	"*--list*) ;;\n"
	"*--save-baseline*) echo saved >\"$7\"; echo base >>~/judged; exit 1 ;;\n"
	"*) echo 'ok 1 other'; ! grep -q fault \"$3\" || ! echo '# worse: new' ;;\n"
	"esac\n";

/* A kernel tree whose commits have the perfs "one" and "two", and a stale object of a build. */
static void make_tree(void)
{
	shell("cd '%s' && cp -R --parents ci/compare ci/*.bash qemu/lib \"$HOME\"", source_tree());
	put_text("ci/build-perf", build_perf);
	put_text("build/perfproof", judge);
	put_text("linux/tools/perf/MANIFEST", "tools/perf\n");
	put_text("linux/tools/perf/a.c", "one\n");
	put_text("linux/tools/perf/a.o", "stale\n");
	put_text("linux/.gitignore", "*.o\n");
	shell("chmod +x ci/build-perf build/perfproof; mkdir build/share; cd linux; git init -q; "
	      "git add .; " COMMIT " one; echo two >tools/perf/a.c; " COMMIT " two");
}

static struct ran compare(const char *arguments)
{
	return shell(": >built; cd linux/tools; env -u PERFPROOF CACHE=$HOME/cache ~/ci/compare %s",
		     arguments);
}

static const char *what_was_built(void)
{
	return squeezed(shell("paste -sd, built").out);
}

TEST(the_base_is_chosen_and_kept)
{
	NEED_PROGRAM("git");
	NEED_PROGRAM("rsync");
	make_tree();
	EXPECT_STATUS(compare(""), 0);
	EXPECT_STREQ("one,two", what_was_built());
	EXPECT_STREQ("", compare("--base HEAD~1").out);
	EXPECT_STREQ("two", what_was_built());
	EXPECT_STREQ("base\n", shell("cat judged").out);

	put_text("linux/tools/perf/a.c", "three\n");
	compare("");
	EXPECT_STREQ("two,three", what_was_built());
	shell("cd linux; git branch old HEAD^; git branch -q -u old");
	EXPECT_HAS(compare("").err, " one\n");
}

TEST(the_working_tree_is_judged_and_left_alone)
{
	struct ran ran;

	NEED_PROGRAM("git");
	NEED_PROGRAM("rsync");
	make_tree();
	shell("cd linux/tools/perf; rm a.c; echo fault >b.c; cp -a ~/linux ~/before");
	ran = compare("");
	EXPECT_STATUS(ran, 1);
	EXPECT_STREQ("worse: new\n", ran.out);
	EXPECT_STREQ("two,fault", what_was_built());
	EXPECT_STATUS(shell("diff -r linux before >&2"), 0);
}

TEST(what_cannot_be_compared_is_not_called_worse)
{
	NEED_PROGRAM("git");
	NEED_PROGRAM("rsync");
	make_tree();
	put_text("linux/tools/perf/a.c", "broken\n");
	EXPECT_STATUS(compare(""), 2);
	EXPECT_HAS(compare("--base absent").err, "absent names no commit");
	EXPECT_STATUS(compare("--base"), 2);
}

TEST_HARNESS_MAIN
