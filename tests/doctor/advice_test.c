// SPDX-License-Identifier: GPL-2.0
/*
 * doctor's advice, tested by following it: patient.c is recorded by the installed perf, once so
 * that something is wrong, and once more as doctor says.
 */
#include "tests/unit.h"

#define WITH_POINTERS "-fno-omit-frame-pointer"
#define NO_POINTERS "-fomit-frame-pointer"

/* Builds the program, and records its every page fault. */
static struct ran record(const char *flags, const char *options, const char *ailment)
{
	return shell("gcc -O1 -static %s -o patient '%s/tests/doctor/patient.c' && "
		     "perf record -q -N -e page-faults:u -c 1 -m 512 %s -o perf.data ./patient %s",
		     flags, source_tree(), options, ailment);
}

#define RECORD(flags, options, ailment)                                                      \
	do {                                                                                 \
		NEED_PROGRAM("gcc");                                                         \
		NEED_PROGRAM("perf");                                                        \
		if (shell("[ $(uname -m) = x86_64 ]").status)                                \
			SKIP(return, "the program has code for x86-64");                     \
		if (shell("perf record -q -N -e page-faults:u -m 512 -o probe true").status) \
			SKIP(return, "perf may not record here");                            \
		EXPECT_STATUS(record(flags, options, ailment), 0);                           \
	} while (0)

#define IN_FAULT "-i perf.data --symfs / -S fault"

static const char *diagnosis(const char *options)
{
	return perfproof("doctor " IN_FAULT " %s", options).out;
}

/* The first word of the advice that begins with @start, with what follows up to a full stop. */
static const char *advised(const char *start)
{
	const char *option = strstr(diagnosis(""), start);

	return option ? printed("%.*s", (int)strcspn(option, "."), option) : "--no-such-advice";
}

static const char *stacks(void)
{
	return perfproof("export --to folded " IN_FAULT).out;
}

#define EXPECT_CURED(stack)                                     \
	do {                                                    \
		EXPECT_HAS(diagnosis(""), "Nothing is wrong."); \
		EXPECT_HAS(stacks(), stack);                    \
	} while (0)

TEST(a_larger_dump)
{
	RECORD(NO_POINTERS, "--call-graph dwarf,1024", "deep");
	EXPECT_HAS(diagnosis(""), "8 stacks go beyond their dump");
	EXPECT_LACKS(stacks(), "main");
	record(NO_POINTERS, advised("--call-graph dwarf,"), "deep");
	EXPECT_CURED(";main;descend;");
	EXPECT_HAS(diagnosis("--max-stack 20"), "Give a larger --max-stack.");
}

TEST(frame_pointers_or_dwarf)
{
	RECORD(NO_POINTERS, "-g", "plain");
	EXPECT_HAS(diagnosis(""), "8 stacks lack callers");
	EXPECT_HAS(diagnosis(""),
		   "/patient).\n  Record with --call-graph dwarf, or build that code");
	record(NO_POINTERS, "--call-graph dwarf", "plain");
	EXPECT_CURED(";main;middle;fault ");
	record(WITH_POINTERS, "-g", "plain");
	EXPECT_CURED(";main;middle;fault ");
}

TEST(a_longer_chain)
{
	RECORD(WITH_POINTERS, "--call-graph fp,10", "deep");
	EXPECT_HAS(diagnosis(""), "8 stacks are as deep as the kernel would follow them");
	record(WITH_POINTERS, advised("--call-graph fp,"), "deep");
	EXPECT_CURED(";main;descend;");
}

TEST(unwind_tables)
{
	RECORD(NO_POINTERS " -fno-asynchronous-unwind-tables", "--call-graph dwarf", "endless");
	EXPECT_HAS(diagnosis(""), "build that code with -fasynchronous-unwind-tables");
	record(NO_POINTERS " -fasynchronous-unwind-tables", "--call-graph dwarf", "endless");
	EXPECT_CURED(";main;never_return;");
}

TEST(no_dump_reaches_another_stack)
{
	RECORD(WITH_POINTERS, "--call-graph dwarf,16384", "signal");
	EXPECT_HAS(diagnosis(""), "8 stacks go on in another stack");
	EXPECT_HAS(diagnosis(""), "Build with frame pointers, and record with -g.");
	EXPECT_LACKS(diagnosis(""), "dwarf,");
	record(WITH_POINTERS, "-g", "signal");
	EXPECT_HAS(stacks(), ";main;");
	EXPECT_HAS(stacks(), ";handler;middle;fault ");
}

TEST(generated_code_is_not_the_compilers)
{
	RECORD(WITH_POINTERS, "--call-graph dwarf", "generated");
	EXPECT_HAS(diagnosis(""), "8 stacks end in JIT code");
	EXPECT_HAS(diagnosis(""), "record with -g.");
	EXPECT_LACKS(diagnosis(""), "unwind-tables");
	record(WITH_POINTERS, "-g", "generated");
	EXPECT_HAS(stacks(), ";main;through_generated_code;");
}

/* Recursion takes a fault at each new page of the stack, and then there is nothing to copy. */
TEST(a_page_that_is_not_there_is_not_the_dumps_size)
{
	const char *said;

	RECORD(NO_POINTERS, "--call-graph dwarf,24576", "deep");
	said = perfproof("doctor -i perf.data --symfs / -S descend").out;
	EXPECT_HAS(said, "end where the kernel stopped copying");
	EXPECT_LACKS(said, "dwarf,");
}

TEST(a_larger_buffer)
{
	RECORD(WITH_POINTERS, "-m 1", "flood");
	EXPECT_HAS(diagnosis(""),
		   "were lost.\n  Record with a larger buffer (-m), or a larger -c.");
	record(WITH_POINTERS, "-m 64", "flood");
	EXPECT_CURED("fault 1508");
}

TEST(a_smaller_period)
{
	RECORD(WITH_POINTERS, "-c 1000000", "plain");
	EXPECT_HAS(diagnosis(""),
		   "There are no samples.\n  Record for longer, or with a smaller -c.");
	record(WITH_POINTERS, "-c 1", "plain");
	EXPECT_CURED("fault 8");
	EXPECT_HAS(diagnosis("--pid 1"), "passes the filter.\n  Leave out or widen");
}

TEST(the_binaries)
{
	RECORD(WITH_POINTERS, "", "plain");
	shell("mkdir -p root$PWD && mv patient root$PWD");
	EXPECT_HAS(perfproof("doctor -i perf.data").out, "/patient is missing");
	EXPECT_HAS(perfproof("doctor -i perf.data").out, "or use --symfs.");
	EXPECT_LACKS(perfproof("doctor -i perf.data --symfs root").out, "/patient is missing");
}

TEST(the_loader_has_no_caller)
{
	const char *ends;

	RECORD(WITH_POINTERS, "", "plain");
	shell("perf record -q -N -e page-faults:u -c 1 -m 512 --call-graph dwarf -o perf.data true");
	ends = perfproof("script -F ip,dso,unwind -i perf.data --symfs /").out;
	EXPECT_HAS(ends, "/ld-linux-x86-64.so.2)\n\t[unwind: complete]");
	EXPECT_LACKS(ends, "/ld-linux-x86-64.so.2)\n\t[unwind: no unwind information]");
}

TEST_HARNESS_MAIN
