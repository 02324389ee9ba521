// SPDX-License-Identifier: GPL-2.0
/* Choosing samples by their thread's name, their file and their function. */
#include "tests/unit.h"

/* The addresses of the samples that pass. */
static const char *chosen(const char *options)
{
	put_text("root/tmp/perf-7.map", "1000 10 add\n1010 10 pair<a, b>\n1020 10 other\n");
	recording("made", "le64",
		  "event name=e size=128 sample_type=3\n"
		  "record COMM pid=7 tid=8 comm=worker\n"
		  "record MMAP misc=2 pid=7 start=0x1000 length=0x1000 path=//anon\n"
		  "record MMAP misc=2 pid=7 start=0x3000 length=0x1000 path=/lib/gone.so\n"
		  "record SAMPLE misc=2 pid=7 tid=7 ip=0x1004\n"
		  "record SAMPLE misc=2 pid=7 tid=7 ip=0x1014\n"
		  "record SAMPLE misc=2 pid=7 tid=8 ip=0x1024\n"
		  "record SAMPLE misc=2 pid=7 tid=8 ip=0x3004\n"
		  "record SAMPLE misc=2 pid=7 tid=7 ip=0x9000\n");
	return squeezed(perfproof("script -F ip -i made --symfs root %s", options).out);
}

TEST(by_file)
{
	EXPECT_STREQ("3004", chosen("--dsos gone.so"));
	EXPECT_STREQ("1004 1014 1024 3004", chosen("--dsos /lib/gone.so,/tmp/perf-7.map"));
	EXPECT_STREQ("", chosen("--dsos gone"));
}

TEST(by_function_or_address)
{
	EXPECT_STREQ("1004 1024", chosen("-S add,other"));
	EXPECT_STREQ("1014 3004", chosen("-S 0x1010,3004"));
	EXPECT_STREQ("1014", chosen("-S 0x1005 --addr-range 31"));
	EXPECT_STREQ("1014 1024", chosen("-S 0x1005 --addr-range 32"));
	EXPECT_STREQ("1024", chosen("-S add,other -c worker"));
}

TEST(by_the_lines_of_a_file)
{
	put_text("list", "\xef\xbb\xbfpair<a, b>\r\n\r\nworker");
	EXPECT_STREQ("1004 1014", chosen("-S add,file://list"));
	EXPECT_STREQ("1024 3004", chosen("-c file://list"));
	EXPECT_HAS(perfproof("script -i made -S file://absent").err, "absent: No such file");
}

TEST_HARNESS_MAIN
