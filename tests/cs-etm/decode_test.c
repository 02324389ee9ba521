// SPDX-License-Identifier: GPL-2.0
/* CoreSight below the level of the cases: frames, the corpus's snapshots, and synth etm itself. */
#include <unistd.h>

#include "base/lines.h"
#include "cs-etm/flow.h"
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

struct dumped {
	u64 address;
	struct bytes bytes;
};

struct snapshot {
	const char *folder;
	ARRAY(struct dumped) dumps;
	u64 ranges, instructions;
};

/* A value in one of a snapshot's .ini files, whose keys may have "(...)" after them. */
static const char *setting(const struct snapshot *s, const char *file, const char *key)
{
	return squeezed(
		shell("tr -d '\\r' <%s/%s | sed -n 's/^%s\\((.*)\\)\\?=//p'", s->folder, file, key)
			.out);
}

static struct code_span code_at(void *context, u64 address)
{
	const struct snapshot *s = context;

	array_for_each(dump, &s->dumps)
		if (address - dump->address < dump->bytes.size)
			return (struct code_span){ .start = dump->address, .bytes = dump->bytes };
	return (struct code_span){ 0 };
}

static void count(void *context, const struct flow_event *event)
{
	struct snapshot *s = context;

	s->ranges += event->count > 0;
	s->instructions += event->count;
}

static void decode_device(struct snapshot *s, const char *file, const char *buffer)
{
	static const char *const keys[][8] = { { "ETMCR", "ETMTRACEIDR", "ETMCCER", "ETMIDR" },
					       { "TRCCONFIGR", "TRCTRACEIDR", "TRCIDR0", "TRCIDR1",
						 "TRCIDR2", "TRCIDR8", "TRCAUTHSTATUS",
						 "TRCDEVARCH" } };
	const char *type = setting(s, file, "type");
	struct etm_unit unit = { starts_with(type, "ETE")  ? PROTOCOL_ETE :
				 starts_with(type, "ETM4") ? PROTOCOL_ETM4 :
				 starts_with(type, "ETM3") ? PROTOCOL_ETM3 :
							     PROTOCOL_PTM };
	struct bytes trace = contents(printed("%s/%s", s->folder, buffer));
	struct frame_content c;
	struct pp_error error;
	struct flow *flow;
	u8 id = 0;

	for (size_t i = 0; i < 8 && keys[unit.protocol >= PROTOCOL_ETM4][i]; i++)
		unit.parameters[i] = strtoull(
			setting(s, file, keys[unit.protocol >= PROTOCOL_ETM4][i]), NULL, 0);
	flow = must(flow_new(&unit, &(struct flow_client){ s, count, code_at }, &error));
	if (unit.protocol == PROTOCOL_ETE)
		flow_feed(flow, trace, 0);
	for (size_t at = 0; unit.protocol != PROTOCOL_ETE && at + FRAME_SIZE <= trace.size;
	     at += FRAME_SIZE) {
		frame_read(trace.data + at, &id, &c);
		for (size_t i = 0; i < c.nr_runs; i++)
			if (c.runs[i].id == unit.parameters[ETM_TRACE_ID])
				flow_feed(flow,
					  (struct bytes){ c.data + c.runs[i].start,
							  c.runs[i].size },
					  at);
	}
	flow_end(flow);
	flow_free(flow);
}

/* The totals are those that trc_pkt_lister gives, in the corpus's README. */
TEST(hardware_snapshots)
{
	char *rows = printed(
		"%s", shell("awk -F ' *[|] *' '$4 ~ /^[0-9]+$/ { print $2, $4, $5 }' %s/README.md",
			    corpus())
			      .out);

	if (!*rows)
		SKIP(return, "no corpus is given");
	for (char *row; *(row = strsep(&rows, "\n"));) {
		struct snapshot s = { printed("%s/opencsd/%s", corpus(), next_word(&row)) };
		char *files = printed("%s", setting(&s, "cpu_0.ini", "file")),
		     *addresses = printed("%s", setting(&s, "cpu_0.ini", "address"));
		char *devices = printed(
			"%s",
			squeezed(
				shell("cd %s && { ls *_s2.ini || grep -lE '^type=(ETM|PTM|ETE)' *.ini; }",
				      s.folder)
					.out));
		char *buffers = printed("%s", setting(&s, "trace.ini", "file"));
		const char *buffer = next_word(&buffers);

		for (const char *file; (file = next_word(&files));)
			append(&s.dumps,
			       (struct dumped){ strtoull(next_word(&addresses), NULL, 0),
						contents(printed("%s/%s", s.folder, file)) });
		for (const char *device; (device = next_word(&devices));)
			decode_device(&s, device, buffer);
		EXPECT_STREQ(row, printed("%" PRIu64 " %" PRIu64, s.ranges, s.instructions))
		TH_LOG("in %s", s.folder);
	}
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
