// SPDX-License-Identifier: GPL-2.0
/* CoreSight below the level of the cases: frames, messages, and synth etm itself. */
#include <unistd.h>

#include "cs-etm/frame.h"
#include "synth/output.h"
#include "tests/unit.h"

TEST(a_frame_by_the_book)
{
	/* Id 0x10; a data byte whose bit 0 is in the flags; id 0x11, which waits for one byte. */
	static const u8 frame[] = { 0x21, 0xaa, 0xba, 0xcc, 0x23, 0xdd, 0xee, 0xff,
				    0x01, 0,	0,    0,    0,	  0,	0,    0x06 };
	struct frame_content content;
	u8 id = 0;

	ASSERT_TRUE(frame_read(frame, &id, &content));
	ASSERT_EQ(3, content.nr_runs);
	EXPECT_EQ(0, memcmp(content.data, "\xaa\xbb\xcc\xdd\xee\xff", 6));
	EXPECT_EQ(0, memcmp(content.runs,
			    "\x10\0\4"
			    "\x11\4\2",
			    6));
}

TEST(random_bytes_come_through_the_formatter)
{
	struct text sent[4] = { 0 }, got[4] = { 0 }, frames = { 0 };
	struct formatter formatter = { 0 };
	u64 seed = 1;
	u8 id = 0;

	for (int i = 0; i < 20000; i++) {
		u64 bytes = synth_random(&seed, UINT64_MAX), source = 1 + synth_random(&seed, 3),
		    size = 1 + synth_random(&seed, 8);

		text_add(&sent[source], &bytes, size);
		formatter_add(&formatter, (u8)source, (struct bytes){ (u8 *)&bytes, size });
		if (!synth_random(&seed, 20))
			formatter_flush(&formatter, &frames);
	}
	formatter_flush(&formatter, &frames);
	for (size_t at = 0; at < frames.size; at += FRAME_SIZE) {
		struct frame_content c;

		ASSERT_TRUE(frame_read((u8 *)frames.data + at, &id, &c));
		for (size_t i = 0; i < c.nr_runs; i++)
			text_add(&got[c.runs[i].id], c.data + c.runs[i].start, c.runs[i].size);
	}
	for (int source = 1; source < 4; source++)
		EXPECT_TRUE(sent[source].size == got[source].size &&
			    !memcmp(sent[source].data, got[source].data, sent[source].size));
}

TEST(simpleperf_packets_are_listed)
{
	char *files = printed(
		"%s", shell("find %s/simpleperf -ipath '*etm*' -name '*.data'", corpus()).out);

	if (!*files)
		SKIP(return, "no corpus is given");
	for (const char *file; *(file = strsep(&files, "\n"));)
		EXPECT_HAS(perfproof("report -D -i %s | grep -m 1 I_ATOM", file).out, "I_ATOM");
}

TEST(damage_has_its_cpu_and_offset)
{
	const char *etm = fixture("arm64.etm");
	struct ran ran = perfproof("script -i %s/noise/perf.data --symfs %s/symfs", etm, etm);

	EXPECT_STATUS(ran, 3);
	EXPECT_HAS(ran.err, "the trace of CPU 0, at byte ");
	EXPECT_HAS(ran.out, "code 3: a bad packet");
	ran = perfproof("script --no-itrace -i %s/noise/perf.data", etm);
	EXPECT_STATUS(ran, 0);
	EXPECT_STREQ("", ran.out);
	EXPECT_HAS(
		perfproof("script --no-itrace --show-mmap-events -i %s/noise/perf.data", etm).out,
		"/w/traced");
	EXPECT_HAS(perfproof("script --itrace=q").err, "\"q\" is not supported");
}

/* The source of traced.c begins with these. */
TEST(disassembly)
{
	const char *etm = fixture("arm64.etm");
	const char *out =
		perfproof(
			"script -F cpu,ip,dso,insnlen,disasm -i %s/one-cpu/perf.data --symfs %s/symfs",
			etm, etm)
			.out;

	EXPECT_TRUE(starts_with(
		squeezed(out),
		"[000] 400180 (/w/traced) ilen: 4 mov x0, sp [000] 400184 (/w/traced) ilen: 4 bl #0x"));
}

TEST(a_program_with_libc_threads_and_signals)
{
	static const char cases[] =
		"fixtures m/*\nrun script --itrace=i1i -F tid,cpu,ip\nexpect truth trace instructions\n";

	NEED_PROGRAM("aarch64-linux-gnu-gcc");
	NEED_PROGRAM("qemu-aarch64");
	if (is_emulated())
		SKIP(return, "a cross-built plugin does not fit this QEMU");
	shell("mkdir -p s/tests/t; aarch64-linux-gnu-gcc -O2 -pthread %s/fixtures/workloads/stepped.c -o p",
	      source_tree());
	put_text("s/tests/t/i.case", cases);
	EXPECT_STATUS(
		perfproof(
			"synth etm -o s/fixtures/m/a --symfs s/fixtures/m/symfs --cpus 0-2 --return-stack -- ./p t"),
		0);
	EXPECT_HAS(perfproof("check --share s").out, "pass:1 fail:0");
	for (int i = 0; i < 3; i++)
		perfproof("synth etm -o %d --seed %d -- ./p", i, i / 2);
	EXPECT_STATUS(shell("cmp 0/perf.data 1/perf.data"), 0);
	EXPECT_STATUS(shell("cmp 0/perf.data 2/perf.data"), 1);
	EXPECT_HAS(perfproof("synth etm -o 0 -- ./p").err, "exists; -f replaces it");
	EXPECT_HAS(perfproof("synth spe -o 3 -- /bin/true").err,
		   "not a little-endian arm64 program");
	EXPECT_STATUS(perfproof("synth spe -o 3 -- ./p"), 0);
	EXPECT_HAS(perfproof("report -i 3/perf.data --symfs 3/symfs --itrace=i1i").out,
		   "ld-linux-aarch64");
}

TEST(live_trace_follows_the_workload)
{
	if (access("/sys/bus/event_source/devices/cs_etm", F_OK))
		SKIP(return, "this machine has no cs_etm PMU");
	ASSERT_EQ(
		0,
		shell("cc -O2 -pthread %s/fixtures/workloads/workload.c -o w && perf record -m,64M --per-thread -e cs_etm//u ./w 0",
		      source_tree())
			.status);
	EXPECT_STREQ("chain1 chain2 chain3 chain4 chain5 chain6",
		     squeezed(perfproof("script --itrace=c -F addr,sym | grep -o 'chain.$'").out));
}

TEST_HARNESS_MAIN
