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
	EXPECT_STREQ("600\n", shell("stat -c %%a little").out);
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
		const char *from = data_of(printed("%s/%s", traces[i][0], traces[i][1])), *got;
		const char *reading = printed("script -f --itrace=i1i -F tid,ip --symfs %s",
					      fixture(printed("%s/symfs", traces[i][0])));

		EXPECT_HAS(perfproof("convert -i %s -o old --for-perf 6.1", from).out,
			   "trace headers");
		got = squeezed(shell("perf %s -i old", reading).out);
		EXPECT_LT(1000, strlen(got));
		EXPECT_EQ(0, strcmp(squeezed(perfproof("%s -i %s", reading, from).out), got));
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

static const char *samples(const char *name, const char *options, int count)
{
	struct text s = { 0 };

	text_printf(&s, "%s\nevent name=e type=1 size=128 sample_type=0x107 sample_id_all=1\n",
		    options);
	for (int i = 1; i <= count; i++)
		text_printf(&s, "record SAMPLE misc=2 pid=%d tid=%d time=%d period=1\n", i % 3,
			    i % 3, i);
	return recording(name, "le64", text_string(&s));
}

TEST(never_changes_a_file_of_its_input_directory)
{
	samples("folder", "write threads=3", 9);
	shell("cp -r folder before && ln -s folder/data.2 other");
	EXPECT_STATUS(perfproof("convert -i folder/data -o folder/data.0"), 2);
	EXPECT_STATUS(perfproof("export --to csv -i folder -o other"), 2);
	EXPECT_STATUS(shell("diff -r before folder"), 0);
}

TEST(says_that_the_kernel_stays_behind)
{
	samples("kcore", "write threads=1", 1);
	shell("mkdir kcore/kcore_dir");
	EXPECT_HAS(perfproof("convert -i kcore -o one").out, "they stay in kcore/kcore_dir");
}

TEST(an_output_goes_where_its_link_leads_and_keeps_its_mode)
{
	const char *input = samples("few", "", 2);

	shell("echo old >target && chmod 640 target && ln -s target pointer && ln -s /proc/self/fd/1 stdout");
	EXPECT_STATUS(perfproof("export --to folded -i %s -o pointer", input), 0);
	EXPECT_STREQ("symbolic link 777\nregular file 640\n2\n",
		     shell("stat -c '%%F %%a' pointer target; wc -l <target").out);
	EXPECT_STREQ(
		"4\n",
		perfproof("export --to folded -i %s -o stdout >>target; wc -l <target", input).out);
}

TEST(perf_has_room_to_unpack_it)
{
	NEED_PROGRAM("perf");
	samples("small",
		"write compression=COMPRESSED packed_size=2000\nfeature COMPRESSED type=1 buffer_size=4096",
		900);
	EXPECT_STATUS(perfproof("convert -i small -o repacked"), 0);
	EXPECT_EQ(900, occurrences(perf_reads("repacked"), "0.0000"));
}

TEST(a_trace_from_a_pipe_gets_an_index)
{
	NEED_PROGRAM("perf");
	recording(
		"piped", "le64",
		"write container=pipe\nevent name=e type=1 size=128 sample_type=3\nrecord AUXTRACE size=8 payload=0000000000000000\n");
	EXPECT_STATUS(perfproof("convert -i piped -o indexed"), 0);
	EXPECT_HAS(shell("perf report -f --header-only -i indexed").out, "contains AUX area data");
}

TEST(what_cannot_be_swapped_is_dropped)
{
	recording(
		"unknown", "le64",
		"event name=e type=1 size=128 sample_type=3\nfeature 200 data=01000000\nrecord 99 data=0100000000000000\nrecord SAMPLE ip=1\n");
	EXPECT_STREQ("", perfproof("convert -i unknown -o same").out);
	EXPECT_EQ(2, occurrences(perfproof("script -i same").err, "passed over"));
	EXPECT_HAS(perfproof("convert -i unknown -o swapped --endian big").out,
		   "cannot be changed: 2");
	EXPECT_STREQ("", perfproof("script -i swapped").err);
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
