// SPDX-License-Identifier: GPL-2.0
/* SPE packets and records. The bytes are written out here from the architecture's tables. */
#include <unistd.h>

#include "arm-spe/describe.h"
#include "arm-spe/record.h"
#include "base/lines.h"
#include "data/fields.h"
#include "synth/output.h"
#include "tests/unit.h"

#define BYTES(string) ((struct bytes){ (const u8 *)(string), sizeof(string) - 1 })
#define PC "\xb0\x10\x20\x30\0\0\0\0\x80"

TEST(random_records_come_back)
{
	enum { COUNT = 5000 };
	static struct spe_record written[COUNT];
	struct text bytes = { 0 };
	struct spe_parser parser;
	struct spe_record read;
	u64 seed = 1;

	for (struct spe_record *r = written; r < written + COUNT; r++) {
		r->has = (u16)synth_random(&seed, SPE_HAS_TIMESTAMP * 2UL) | SPE_HAS_ADDRESS;
		for (int i = 0; i < NR_SPE_ADDRESSES; i++)
			r->addresses[i] =
				r->has & SPE_HAS_ADDRESS << i ? synth_random(&seed, UINT64_MAX) : 0;
		for (int i = 0; i < NR_SPE_COUNTERS; i++)
			r->counters[i] = r->has & SPE_HAS_COUNTER << i ?
						 (u16)synth_random(&seed, BIT(16)) :
						 0;
		for (int i = 0; i < 2; i++)
			r->contexts[i] = r->has & SPE_HAS_CONTEXT << i ?
						 (u32)synth_random(&seed, BIT(32)) :
						 0;
		r->events = r->has & SPE_HAS_EVENTS ?
				    synth_random(&seed, UINT64_MAX) >> synth_random(&seed, 64) :
				    0;
		r->source = r->has & SPE_HAS_SOURCE ?
				    synth_random(&seed, BIT(16)) >> synth_random(&seed, 16) :
				    0;
		r->timestamp = r->has & SPE_HAS_TIMESTAMP ? synth_random(&seed, UINT64_MAX) : 0;
		r->class = r->has & SPE_HAS_OPERATION ? (u8)synth_random(&seed, NR_SPE_CLASSES) : 0;
		r->subclass = r->has & SPE_HAS_OPERATION ? (u8)synth_random(&seed, 256) : 0;
		spe_record_write(&bytes, r);
		text_fill(&bytes, 0, (long)synth_random(&seed, 4));
	}
	parser = (struct spe_parser){ text_bytes(&bytes) };
	for (size_t i = 0; i < COUNT; i++) {
		ASSERT_EQ(SPE_WHOLE, spe_record_read(&parser, &read));
		ASSERT_EQ(0, memcmp(&read, &written[i], offsetof(struct spe_record, subclass) + 1));
	}
	EXPECT_EQ(SPE_NOTHING, spe_record_read(&parser, &read));
}

TEST(unknown_extended_and_alignment_packets)
{
	/* An unknown packet of four bytes; counter 9; counter 1 with a long header; alignment to 8.
	 */
	struct spe_parser parser = { BYTES(PC "\xe0\1\1\1\1"
					      "\x21\x99\1\1"
					      "\x20\x99\7\0"
					      "\x22\0"
					      "\x42\x06\x01") };
	struct spe_record r;

	ASSERT_EQ(SPE_WHOLE, spe_record_read(&parser, &r));
	EXPECT_EQ(0x302010, spe_address(&r, SPE_PC));
	EXPECT_EQ(7, r.counters[SPE_ISSUE]);
	EXPECT_EQ(6, r.events);
	EXPECT_EQ(2, parser.unknown_packets);
}

TEST(packets_in_words)
{
	struct text out = { 0 };
	static const char *const lines[] = { "PBT 0x1 el1 ns=1\n",
					     "EV TXN SVE-PARTIAL-PRED L2D-MISS SMCU\n",
					     " ST MTE-TAG\n",
					     " LD AT AR\n",
					     " ST EVLEN 128 PRED SG\n",
					     " SME-OTHER ETS 256 FP\n",
					     " SVE-OTHER EVLEN 256 FP PRED\n",
					     " B IND CR-RET\n",
					     " ST MEMSET\n",
					     " OTHER COND-SELECT\n",
					     " END\n",
					     " Bad packet!\n" };

	spe_dump(&out,
		 BYTES("\xb4\1\0\0\0\0\0\0\xa0"
		       "\x62\0\0\x13\2"
		       "\x49\x15\x49\x16\x49\xad\x48\x8e\x48\x3e\x4a\x12\x49\x25\x48\1"
		       "\1\xb0"),
		 0);
	for (size_t i = 0; i < ARRAY_SIZE(lines); i++)
		EXPECT_HAS(text_string(&out), lines[i]);
}

TEST(damage_costs_only_its_records)
{
	struct ran ran = perfproof(
		"export --to csv --raw spe -i %s",
		put_bytes("raw", BYTES(PC "\1" PC "\x3f" PC "\x98\5" PC "\x98\6\0\1" PC "\x71\1")));

	EXPECT_STATUS(ran, 3);
	EXPECT_HAS(ran.out, "\n0,0x302010,0,1,");
	EXPECT_HAS(ran.out, "\n31,0x302010,0,1,,,,,,6,");
	EXPECT_HAS(ran.err, "at byte 10 is cut short or damaged (damaged places: 3); 2 records");
}

TEST(losses_have_their_cpu_and_offset)
{
	struct ran ran = perfproof(
		"script --itrace=i1ie -F cpu,ip -i %s",
		recording(
			"spe", "be64",
			"feature AUXTRACE\nevent name=spe type=8 size=128 sample_type=0x83 sample_id_all=1\nrecord AUXTRACE_INFO type=4 data=8,1\nrecord AUX offset=0 size=16 flags=9 id.cpu=3\nrecord AUXTRACE size=16 cpu=3 tid=-1 payload=b01020300000000080010000b0010203\n"));

	EXPECT_STATUS(ran, 3);
	EXPECT_HAS(squeezed(ran.out), "[003] 302010");
	EXPECT_HAS(
		ran.out,
		"cpu 3 pid -1 tid -1 ip 0x302010 code 3: an SPE record is cut short, at byte 388");
	EXPECT_HAS(ran.err, "the trace of CPU 3, at byte 392: samples collided");
}

TEST(csv_has_every_field_of_the_truth)
{
	static const char *const columns[][2] = {
		{ "cpu", "cpu" },	  { "tid", "tid" },
		{ "time", "time" },	  { "pc", "pc" },
		{ "events", "events" },	  { "total_lat", "total" },
		{ "issue_lat", "issue" }, { "xlat_lat", "translation" },
		{ "va", "va" },		  { "pa", "pa" },
		{ "target", "target" },	  { "source", "source" },
		{ "context_el2", "tid" }
	};
	char *rows = printed(
		"%s",
		perfproof("export --to csv -i %s", fixture("arm64.spe/levels/perf.data")).out);
	char *truth = (char *)contents(fixture("arm64.spe/levels/truth")).data;
	const char *heading = strsep(&rows, "\n");
	size_t count = 0;

	strsep(&truth, "\n");
	for (char *line; *(line = strsep(&truth, "\n")); count++) {
		char *cells[40], *row = strsep(&rows, "\n");
		struct fields fields = { 0 };

		fields_split(&fields, line + strlen("record "));
		for (size_t i = 0; row; i++)
			cells[i] = strsep(&row, ",");
		for (size_t i = 0; i < ARRAY_SIZE(columns); i++) {
			const char *value = fields_get(&fields, columns[i][1], 0);

			ASSERT_EQ(value ? strtoull(value, NULL, 0) : 0,
				  strtoull(cells[word_index(heading, ",", columns[i][0])], NULL, 0))
			TH_LOG("%s of record %zu", columns[i][0], count);
		}
		ASSERT_EQ(strtoull(fields_get(&fields, cells[word_index(heading, ",", "op")], 0),
				   NULL, 0),
			  strtoull(cells[word_index(heading, ",", "subclass")], NULL, 0));
	}
	EXPECT_LT(500, count);
	EXPECT_STREQ("", rows);
}

TEST(mem_mode_weighs_by_latency)
{
	const char *folder = fixture("arm64.spe");
	const char *out =
		perfproof("report --mem-mode --itrace=M -n -s mem -i %s/plain/perf.data", folder)
			.out;
	const char *expected =
		shell("awk '/ memory=/ { sub(/.* total=/, \"\"); all += $1; if (/level=ram/) { ram += $1; n++ } } END { printf \"%%.2f%%%% %%d RAM hit\", 100 * ram / all, n }' %s/plain/truth",
		      folder)
			.out;

	EXPECT_HAS(squeezed(out), expected);
	out = squeezed(
		perfproof("report --mem-mode --itrace=M -i %s/plain/perf.data --symfs %s/symfs",
			  folder, folder)
			.out);
	EXPECT_HAS(
		out,
		"Local Weight Memory access Symbol Shared Object Data Symbol Data Physical Address Snoop TLB access");
	EXPECT_HAS(out, " [.] 0x00000080");
}

/* Each buffer is wrapped in a recording, so that perf can list it too. */
TEST(corpus_buffers_are_listed_as_perf_lists_them)
{
	struct words paths = { 0 };
	struct arena arena = { 0 };

	NEED_PROGRAM("perf");
	words_add_paths(&paths, &arena, corpus(), "arm-spe/*.data");
	if (!paths.all.count)
		SKIP(return, "no corpus is given");
	array_for_each(path, &paths.all) {
		static const char listing[] = "report -f -D -i spe | sed -n '/ARM SPE data/,/^$/p'";
		struct bytes buffer = contents(*path);
		struct text hex = { 0 };

		text_hex_bytes(&hex, buffer);
		recording(
			"spe", "le64",
			printed("feature AUXTRACE\nfeature CPUID cpu_id=0x1\nevent name=spe type=8 size=128 sample_type=0x83 ids=1\nrecord AUXTRACE_INFO type=4 data=8,1\nrecord AUXTRACE size=%zu tid=-1 payload=%s\n",
				buffer.size, text_string(&hex)));
		EXPECT_HAS(perfproof("%s", listing).out, " PC 0x");
		EXPECT_STREQ(shell("perf %s", listing).out, perfproof("%s", listing).out);
		EXPECT_EQ(2, occurrences(perfproof("export --to csv --raw spe -i %s", *path).out,
					 "\n"));
	}
}

TEST(live_records_are_in_the_workload)
{
	if (access("/sys/bus/event_source/devices/arm_spe_0", F_OK))
		SKIP(return, "this machine has no arm_spe PMU");
	ASSERT_EQ(
		0,
		shell("cc -O2 -pthread %s/fixtures/workloads/workload.c -o w && perf record -e arm_spe_0/ts_enable=1/u ./w 50",
		      source_tree())
			.status);
	EXPECT_HAS(perfproof("report -q -s sym --itrace=i1i | head -n 3").out, "leaf_spin");
}

TEST_HARNESS_MAIN
