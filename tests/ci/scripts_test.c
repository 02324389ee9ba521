// SPDX-License-Identifier: GPL-2.0
/* The shell glue, with stand-ins for what is slow or needs root. */
#include "tests/unit.h"

static void put_script(const char *name, const char *body)
{
	shell("chmod +x '%s'", put_text(name, printed("#!/bin/bash\n%s\n", body)));
}

/* Into the same place under the scratch directory, where it finds the stand-ins. */
static void borrow(const char *paths)
{
	shell("cd '%s' && cp -R --parents %s \"$HOME\"", source_tree(), paths);
}

TEST(with_deps_goes_on_without_a_package)
{
	struct ran ran;

	borrow("ci/with-deps");
	put_text("ci/packages/always", "absent\nold new\n");
	put_script("bin/id", "echo 0");
	put_script("bin/dpkg-query", "exit 1");
	put_script("bin/apt-cache", "[ $2 != new ] || echo 'Candidate: 1'");
	put_script("bin/apt-get", "echo \"$*\" >>asked; [[ $* != *absent* ]]");
	ran = shell("PATH=$PWD/bin:$PATH ci/with-deps cat asked");
	EXPECT_STATUS(ran, 0);
	EXPECT_HAS(ran.out, "install new\n");
	EXPECT_HAS(ran.err, "absent is not available");
}

TEST(fixtures_of_one_guest_leave_the_synthesised_alone)
{
	const char *make = printed("make -C '%s' -n -o all fixtures", source_tree());
	const char *out = shell("%s ARCH=s390x", make).out;

	EXPECT_HAS(out, "in s390x;");
	EXPECT_LACKS(out, "synthesise");
	EXPECT_HAS(shell("ARCH=arm %s", make).out, "synthesise");
}

TEST(clean_removes_only_a_folder_that_a_build_made)
{
	const char *make = printed("make -C '%s'", source_tree());

	put_text("used/notes", "");
	shell("for o in $PWD/used $PWD/new; do %s O=$o $o/flags && %s O=$o clean; done", make,
	      make);
	EXPECT_STATUS(shell("test -e used/notes && test -e used/flags && test ! -e new"), 0);
}

TEST(a_benchmark_finds_a_relative_peer)
{
	put_script("peer", "echo found");
	put_script("b", printed(". '%s/bench/common.bash'; \"$peer\"", source_tree()));
	EXPECT_STREQ("found\n", shell("./b . ./peer").out);
}

static const char run_mutants[] = "CACHE=$PWD KSRC=$PWD/linux ci/mutants .";

/*
 * A tree whose file f says "a", and a harness that prints $SAYS and exits with $ENDS. If
 * $ONLY_IN is set, it does so for that pattern of tests alone.
 */
static void prepare_mutants(const char *list)
{
	borrow("ci/mutants ci/*.bash qemu/lib");
	put_text("tests/mutants/list", list);
	put_text("linux/tools/perf/f", "a\n");
	put_script("ci/build-perf", "touch $2");
	put_script("ci/relink-perf", "! grep -q broken $3 && cp $3 $4");
	put_script("perfproof", "[[ $* != *--save* ]] || exec echo x >$7\n"
				"[[ $2 != --list ]] || exec test \"$3\" != gone\n"
				"[[ -z $ONLY_IN || $6 == \"$ONLY_IN\" ]] || exit 0\n"
				"echo \"$SAYS\"; exit $ENDS");
}

TEST(mutants_tell_a_survivor_from_a_harness_that_stops)
{
	const char *run = run_mutants;

	prepare_mutants("m\tlibdw\tendian\tf\ts/a/b/\n");
	EXPECT_HAS(shell("ENDS=0 %s", run).out, "m survives");
	EXPECT_HAS(shell("ENDS=1 SAYS='not ok 1 t' %s", run).out, "caught by t");
	EXPECT_STATUS(shell("ENDS=2 %s", run), 2);
	EXPECT_STATUS(shell("ENDS=2 SAYS='not ok 1 t: the harness could not run it' %s", run), 2);
	EXPECT_STREQ("a\n", shell("cat linux/tools/perf/f").out);
}

TEST(mutants_that_pass_their_own_tests_meet_all_others)
{
	struct ran ran;

	prepare_mutants("m\tlibdw\tendian\tf\ts/a/b/\n");
	ran = shell("ONLY_IN='*' ENDS=1 SAYS='not ok 1 t' %s", run_mutants);
	EXPECT_STATUS(ran, 0);
	EXPECT_HAS(ran.out, "caught by t");
	put_text("tests/mutants/list", "m\tlibdw\tgone\tf\ts/a/b/\n");
	ran = shell("ONLY_IN='*' ENDS=1 SAYS='not ok 1 t' %s", run_mutants);
	EXPECT_HAS(ran.out, "no such test any more\nok 1 m is caught by t");
}

TEST(mutants_say_why_one_is_not_tried_and_go_on)
{
	struct ran ran;

	prepare_mutants("moved\tlibdw\t*\tg\ts/a/b/\nstale\tlibdw\t*\tf\ts/z/b/\n"
			"wrong\tlibdw\t*\tf\ts/a/broken/\nfine\tlibdw\t*\tf\ts/a/b/\n");
	ran = shell("ENDS=1 SAYS='not ok 1 t' %s", run_mutants);
	EXPECT_STATUS(ran, 1);
	EXPECT_HAS(ran.out, "not ok 1 moved is not tried: this source has no g\n"
			    "not ok 2 stale is not tried: its anchor no longer matches in f\n"
			    "not ok 3 wrong is not tried: it does not build\n"
			    "ok 4 fine is caught by t\n1..4\n");
	EXPECT_HAS(shell("%s absent", run_mutants).err, "matches absent");
}

TEST(mutants_of_every_list_go_into_the_source_of_sid)
{
	struct ran ran;

	prepare_mutants("old\tlibdw\t*\tf\ts/n/b/\n");
	put_text("tests/mutants/list-more", "# A comment.\n\nnew\tlibdw\t*\tf\ts/n/c/\n");
	shell("cp -R linux linuxsid && echo n >linuxsid/tools/perf/f");
	shell("echo 'linux_source() { echo $HOME/linux$SUITE; }' >>ci/common.bash");
	ran = shell("ENDS=1 SAYS='not ok 1 t' CACHE=$PWD KSRC= SUITE= ci/mutants .");
	EXPECT_STATUS(ran, 0);
	EXPECT_EQ(2, occurrences(ran.out, " is caught by t"));
}

TEST(self_mutants_count_only_failed_tests_as_caught)
{
	struct ran ran;

	NEED_PROGRAM("git");
	NEED_PROGRAM("rsync");
	borrow("ci/self-mutants");
	put_text("lib/a/a.c", " if (syntax == 1)\n if (suite == 1)\n if (unit == 1)\n");
	put_text("lib/a/b.c", " if (slow == 1)\n if (stop == 1)\n if (idle == 1)\n");
	put_text(
		"Makefile",
		"all check:\n\t! grep 'syntax !' lib/a/*\ncheck-unit:\n\t! grep 'unit !' lib/a/*\n");
	put_script(
		"build/perfproof",
		"case $(cat lib/a/*) in *'suite !'*) echo not ok ;; *'slow !'*) exec sleep 60 ;; *'stop !'*) exit 2 ;; esac");
	ran = shell("git init -q && git add -f . && MAKEFLAGS=-i TIME_LIMIT=4 ci/self-mutants 9 1");
	EXPECT_STATUS(ran, 1);
	EXPECT_HAS(ran.out,
		   "1..5\n# 2 caught, 1 survived, 1 timed out, 1 stopped the harness; 1 more");
}

/*
 * A history of five commits, whose file "state" tells the stand-in guest what to do. In all of them
 * one test fails that no stored baseline has. @states are those of the commits.
 */
static struct ran bisect_kernel(const char *states, const char *patterns)
{
	borrow("ci/bisect qemu/check");
	put_text("qemu/guests/g.guest", "");
	put_text("defects/rare/defect",
		 "version 1\nkind defect\nsays It shows in some runs.\nplace a.c f\nhas 7.2\n"
		 "tests 1-kernel/rare\nsignature how=wrong got=*rare*\n");
	shell("mkdir -p qemu/tests/0-boot qemu/tests/1-kernel build/guests/share tmp && cp '%s/qemu/tests/0-boot/job.case' qemu/tests/0-boot",
	      source_tree());
	for (char *names = printed("old regs rare"), *name; (name = strsep(&names, " "));)
		put_text(
			printed("qemu/tests/1-kernel/%s.case", name),
			printed("where guest\nfixtures g/r\nprinted state\nexpect truth values\nshows - is\nlacks - %s\n",
				name));
	put_script(
		"qemu/record",
		"mkdir -p $3; echo perf version 7.2 >$3/build-options.txt; echo PERFILE2 >$3/dwarf.data\n"
		"echo '# arch : x86_64' >$3/dwarf.header.txt; echo console >$3.log; [ -z \"$KERNEL$PERF$ARCH$CROSS_COMPILE\" ] && [[ $OBJECTS == $TMPDIR/* ]] || exit 2\n! grep -q unbuilt $KSRC/state || exit 2; ! grep -q panic $KSRC/state");
	put_script(
		"fixtures/import",
		"mkdir -p $2/g/r $2/g/dwarf; cp $1/dwarf.header.txt $2/g/dwarf/origin.header; cp $KSRC/state $2/g/r; echo version 1 >$2/g/r/manifest");
	put_script("subject", printed("exec %s \"$@\"", perfproof_command()));
	return shell(
		"rm -rf linux; git init -q linux && cd linux && for s in %s; do echo is old $s >state; git add state; git -c user.name=t -c user.email=t@example.invalid commit -q --allow-empty -m $s; done; TMPDIR=$(realpath ../tmp) KERNEL=k PERF=p ARCH=a CROSS_COMPILE=c PERFPROOF=../subject ../ci/bisect --good HEAD~4 --bad HEAD --kernel g %s",
		states, patterns);
}

TEST(bisect_judges_a_kernel_by_the_good_commit)
{
	struct ran ran;

	NEED_PROGRAM("git");
	ran = bisect_kernel("fine rare rare regs.1 regs.2", "");
	EXPECT_STATUS(ran, 0);
	EXPECT_HAS(squeezed(ran.out), " regs.1 not ok ");
	EXPECT_STATUS(
		shell("test -d build/guests/share && grep regs tmp/*/*/guests/share/fixtures/g/r/state"),
		0);
	EXPECT_STREQ("1", squeezed(shell("ls tmp/* | wc -l").out));
}

TEST(bisect_blames_a_panic_whatever_the_pattern)
{
	NEED_PROGRAM("git");
	EXPECT_HAS(squeezed(bisect_kernel("fine unbuilt fine panic1 panic2", "1-kernel").out),
		   " panic1 not ok 1 0-boot/job/g");
	EXPECT_HAS(bisect_kernel("fine fine fine regs regs", "unwind/signal").err,
		   "no test matches unwind/signal");
}

TEST(bisect_names_the_commits_that_a_broken_build_hides)
{
	struct ran ran;

	NEED_PROGRAM("git");
	ran = bisect_kernel("fine fine unbuilt regs.1 regs.2", "");
	EXPECT_STATUS(ran, 1);
	EXPECT_HAS(ran.out, "] regs.1\n");
	EXPECT_HAS(ran.out, "] unbuilt\n");
	EXPECT_EQ(2, occurrences(ran.out, "\n  ["));
}

TEST(bisect_keeps_the_logs_of_an_end_that_fails)
{
	struct ran ran;

	NEED_PROGRAM("git");
	ran = bisect_kernel("panic fine fine fine fine", "");
	EXPECT_STATUS(ran, 2);
	EXPECT_HAS(ran.err, "not ok 1 0-boot/job/g");
	EXPECT_STATUS(shell("cat tmp/*/*.tap tmp/*/*/guests/g.log && rm -r tmp"), 0);
	EXPECT_STATUS(bisect_kernel("fine fine fine fine unbuilt", ""), 2);
	EXPECT_STATUS(shell("cat tmp/*/*/guests/g.log && test ! -e tmp/*/tree"), 0);
}

TEST_HARNESS_MAIN
