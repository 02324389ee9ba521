// SPDX-License-Identifier: GPL-2.0
/* What "convert" writes is read by the distribution's perf. */
#include <unistd.h>

#include "tests/unit.h"

#define FIELDS "script -f -G -F comm,tid,time,period"

static const char *data_of(const char *name)
{
	return fixture(printed("%s/perf.data", name));
}

static const char *perf_reads(const char *path)
{
	return squeezed(shell("perf " FIELDS " -i %s", path).out);
}

TEST(repairs_a_cut_file)
{
	const char *whole, *repaired;

	NEED_PROGRAM("perf");
	whole = perf_reads(data_of("arm64/dwarf"));
	shell("head -c 500001 %s >cut", data_of("arm64/dwarf"));
	EXPECT_STREQ("", perf_reads("cut"));
	EXPECT_STATUS(perfproof("convert -i cut -o fixed"), 3);
	repaired = perf_reads("fixed");
	EXPECT_LT(40, occurrences(repaired, ":"));
	EXPECT_TRUE(starts_with(whole, repaired));
	EXPECT_STATUS(perfproof("script -i fixed"), 0);
}

TEST(changes_the_byte_order)
{
	NEED_PROGRAM("perf");
	EXPECT_STATUS(
		perfproof("convert -i %s -o little --endian little", data_of("s390x/syswide")), 0);
	EXPECT_TRUE(starts_with((const char *)contents(scratch("little")).data, "PERFILE2"));
	EXPECT_STREQ(perf_reads(data_of("s390x/syswide")), perf_reads("little"));
	EXPECT_STATUS(perfproof("convert -i little -o big --endian big"), 0);
	EXPECT_TRUE(starts_with((const char *)contents(scratch("big")).data, "2ELIFREP"));
	EXPECT_STREQ(perf_reads("little"), perf_reads("big"));
	EXPECT_HAS(perf_reads("big"), "wl-thread");
}

TEST(turns_a_pipe_into_a_file)
{
	NEED_PROGRAM("perf");
	EXPECT_STATUS(shell("cat %s | %s convert -i - -o file", data_of("s390x/pipe"),
			    perfproof_command()),
		      0);
	EXPECT_HAS(shell("perf report -f --header-only -i file").out, "arch : s390x");
	EXPECT_STREQ(squeezed(perfproof(FIELDS " -i %s", data_of("s390x/pipe")).out),
		     perf_reads("file"));
}

TEST(makes_a_newer_recording_readable)
{
	const char *newer = recording(
		"newer", "le64",
		"write compression=COMPRESSED2\nfeature HOSTNAME hostname=a\nfeature CLN_SIZE cache_line=64\nevent name=e type=1 size=176 config3=5 sample_type=0x927 branch_sample_type=0x80008 defer_callchain=1\nrecord 99 data=0011223344556677\nrecord SAMPLE misc=1 ip=9 pid=7 tid=7 time=1000 period=42 callchain=-128,9,-640,5 from=1 to=2 counters=3\nrecord CALLCHAIN_DEFERRED cookie=5 callchain=8\n");
	struct ran ran = perfproof("convert -i %s -o old --for-perf 6.1", newer);

	NEED_PROGRAM("perf");
	EXPECT_STATUS(ran, 0);
	EXPECT_STREQ(
		"dropped events' newer attr fields: 1\ndropped newer header features: 1\ndropped records of newer types: 2\ndropped deferred user call chains: 1\ndropped samples' branch counters: 1\n",
		ran.out);
	EXPECT_STREQ(":7 7 0.000001: 42", perf_reads("old"));
}

TEST(makes_newer_traces_readable)
{
	static const char *const traces[][2] = { { "arm64.etm", "version2" },
						 { "arm64.spe", "version2" } };

	NEED_PROGRAM("perf");
	for (size_t i = 0; i < ARRAY_SIZE(traces); i++) {
		const char *from = data_of(printed("%s/%s", traces[i][0], traces[i][1]));
		const char *reading = printed("script -f --itrace=i1i -F tid,ip --symfs %s",
					      fixture(printed("%s/symfs", traces[i][0])));

		EXPECT_HAS(perfproof("convert -i %s -o old --for-perf 6.1", from).out,
			   "trace headers");
		EXPECT_EQ(0, strcmp(squeezed(perfproof("%s -i %s", reading, from).out),
				    squeezed(shell("perf %s -i old", reading).out)));
	}
	EXPECT_HAS(
		perfproof("convert -i %s -o old --for-perf 6.1", data_of("arm64.etm/sink-ids")).err,
		"cannot tell them apart");
}

TEST(never_changes_its_input)
{
	shell("cp %s mine && ln -s mine link", data_of("arm64/fp"));
	EXPECT_STATUS(perfproof("convert -i mine -o link --endian big"), 2);
	EXPECT_STATUS(perfproof("convert -i - -o mine --endian big <mine"), 2);
	EXPECT_STATUS(perfproof("export --to json -i mine -o mine"), 2);
	EXPECT_STATUS(shell("cmp mine %s", data_of("arm64/fp")), 0);
}

TEST(leaves_nothing_when_the_disk_is_full)
{
	struct ran ran =
		shell("mkdir out; echo old >out/file; ulimit -f 64; %s convert -i %s -o out/file",
		      perfproof_command(), data_of("arm64/dwarf"));

	EXPECT_STATUS(ran, 2);
	EXPECT_HAS(ran.err, "out/file");
	EXPECT_STREQ("file\nold\n", shell("ls -A out; cat out/file").out);
}

TEST_HARNESS_MAIN
