// SPDX-License-Identifier: GPL-2.0
/* The names of JIT code, and the files of a process in a container. Recordings are synthetic. */
#include <sys/utsname.h>

#include "image/jit_code.h"
#include "tests/image/program.h"

TEST(each_byte_is_of_the_last_function_that_was_written_there)
{
	enum { BYTES = 400, LONGEST = 60, ROUNDS = 200 };
	unsigned int seed = 1;

	for (int nr_functions = 1; nr_functions <= ROUNDS; nr_functions++) {
		struct {
			const char *name;
			u64 offset;
		} memory[BYTES + LONGEST] = { 0 };
		struct symbols symbols = { 0 };
		struct jit_code code = { 0 };

		for (int i = 0; i < nr_functions; i++) {
			u64 start = (u64)rand_r(&seed) % BYTES, size = (u64)rand_r(&seed) % LONGEST;
			const char *name = printed("f%d", i);

			ASSERT_TRUE(jit_code_add(&code, start, size, name));
			for (u64 offset = 0; offset < size; offset++) {
				memory[start + offset].name = name;
				memory[start + offset].offset = offset;
			}
		}
		ASSERT_TRUE(jit_code_to_symbols(&code, &symbols));
		for (u64 address = 0; address < ARRAY_SIZE(memory); address++) {
			const struct symbol *got = symbols_find(&symbols, address);

			ASSERT_EQ(memory[address].name, got ? got->name : NULL);
			ASSERT_EQ(memory[address].offset,
				  got ? address - got->start + got->skipped : 0);
		}
		symbols_free(&symbols);
		jit_code_free(&code);
	}
}

TEST(reused_addresses_are_counted_and_told_once)
{
	const char *statements = printed(PLAIN_EVENT "%s%s%s", mapped("//anon", ""),
					 sampled(LOADED_AT + 4), sampled(LOADED_AT + 0x104));
	struct ran ran;

	put_text("root/tmp/perf-7.map", "10000000 20 the_old_one\n10000100 20 kept\n"
					"10000000 20 new\n10000100 20 kept\n");
	ran = run_on(statements, "script -F ip,sym");
	EXPECT_STREQ("new kept", without_addresses(ran));
	EXPECT_EQ(1, occurrences(ran.err, "took the place of others"));
	EXPECT_TRUE(ends_with(ran.err, ": 1\n"));
}

static const char *recording_of(int pid)
{
	struct utsname host;

	uname(&host);
	return recording(
		"recording", HOST_BIG_ENDIAN ? "be64" : "le64",
		printed(PLAIN_EVENT
			"feature OSRELEASE os_release=%s\n"
			"record MMAP misc=2 pid=%d start=0x5000 length=0x1000 path=//anon\n"
			"record MMAP misc=2 pid=%d start=%d length=0x100000 path=/tmp/only-inside\n"
			"record SAMPLE misc=2 pid=%d ip=0x5004 time=1\n"
			"record SAMPLE misc=2 pid=%d ip=%" PRIu64 " time=2\n",
			host.release, pid, pid, LOADED_AT, pid, pid,
			LOADED_AT + address_in("p", "inside")));
}

TEST(a_live_containers_files_are_found_through_its_process)
{
	const char *command;
	char line[32];
	FILE *container;

	put_text("p.c", "void inside(void) {}\n");
	ASSERT_RUNS("gcc " AS_LIBRARY " p.c -o p && mkfifo told");
	/* It has its own pids and its own /tmp, and ends when its standard input does. */
	command = printed("cd '%s' && unshare -Urpfm sh -c 'read -r pid rest </proc/self/stat && "
			  "mount -t tmpfs none /tmp && cp p /tmp/only-inside && "
			  "echo 5000 40 compiled >/tmp/perf-$$.map && echo $pid && exec >&- && "
			  "read -r end' >told",
			  scratch(""));
	container = popen(command, "w");
	ASSERT_NE(NULL, container);
	snprintf(line, sizeof(line), "%s", shell("head -n 1 told").out);
	if (!*line) {
		pclose(container);
		SKIP(return, "this system does not allow \"unshare -Urpfm\"");
	}
	command = printed("script -F ip,sym -i %s", recording_of((int)strtol(line, NULL, 10)));
	EXPECT_STREQ("compiled inside", without_addresses(perfproof("%s", command)));
	/* A process that began after the recording only has the same pid. */
	shell("touch -d '1 minute ago' recording");
	EXPECT_STREQ("[unknown] [unknown]", without_addresses(perfproof("%s", command)));
	pclose(container);
}

TEST_HARNESS_MAIN
