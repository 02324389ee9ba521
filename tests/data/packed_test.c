// SPDX-License-Identifier: GPL-2.0
/* Recordings inside gzip, xz, bzip2 and zstd. The tools themselves say what a file holds. */
#include "data/writer.h"
#include "tests/unit.h"

static const char *const tools[] = { "gzip", "xz", "zstd", "bzip2" };

/* A synthetic recording whose samples have the addresses 1 to @count, and @stack bytes of stack. */
static void write_samples(const char *name, enum container container, u64 count, size_t stack)
{
	static const u8 zeros[8192];
	struct writer_options options = { .container = container, .format = { .word_size = 8 } };
	struct event event = { .attr = { .size = 128,
					 .sample_type = SAMPLE_IP | SAMPLE_STACK_USER } };
	struct header *header = calloc(1, sizeof(*header));
	struct pp_error error;
	struct writer *writer;
	struct record record;

	header->features.hostname = "made-up";
	header->features.present[FEATURE_HOSTNAME] = true;
	record_init(&record, RECORD_SAMPLE, MODE_USER, events_add(&header->events, &event));
	record.sample.stack = (struct bytes){ .data = zeros, .size = stack };
	writer = writer_open(scratch(name), &options, header, &error);
	while (++record.sample.ip <= count)
		writer_add(writer, &record, &error);
	writer_finish(writer, &error);
	header_free(header);
	free(header);
}

TEST(a_cut_file_gives_what_its_tool_unpacks)
{
	write_samples("file", CONTAINER_FILE, 30000, 0);
	write_samples("pipe", CONTAINER_PIPE, 30000, 0);
	for (size_t i = 0; i < 2 * ARRAY_SIZE(tools); i++) {
		const char *tool = tools[i / 2], *name = i % 2 ? "pipe" : "file";
		const char *by_tool;
		struct ran ran;

		NEED_PROGRAM(tool);
		shell("%s -1 <%s >cut; truncate -s -300 cut; %s -d <cut >unpacked", tool, name,
		      tool);
		by_tool = perfproof("script -G -F ip -i unpacked").out;
		ran = perfproof("script -G -F ip -i cut");
		EXPECT_STATUS(ran, 3);
		EXPECT_HAS(ran.err, printed("the %s stream is cut off", tool));
		EXPECT_LT(20000, occurrences(by_tool, "\n"));
		/* A tool may keep back its last buffer. */
		EXPECT_TRUE(starts_with(ran.out, by_tool))
		TH_LOG("%s, %s", tool, name);
		EXPECT_TRUE(starts_with(perfproof("script -G -F ip -i %s", name).out, ran.out));
	}
}

TEST(a_small_cut_file_is_not_lost_whole)
{
	write_samples("file", CONTAINER_FILE, 1000, 0);
	shell("gzip <file >cut; truncate -s -300 cut; zcat <cut >unpacked");
	EXPECT_LT(500, occurrences(perfproof("script -G -F ip -i unpacked").out, "\n"));
	EXPECT_STREQ(perfproof("script -G -F ip -i unpacked").out,
		     perfproof("script -G -F ip -i cut").out);
}

TEST(a_checksum_that_does_not_fit_is_damage)
{
	/* How far from the end each format has a byte of the content's checksum, or of its own. */
	static const size_t from_end[] = { 6, 10, 2, 3 };

	write_samples("file", CONTAINER_FILE, 50, 0);
	write_samples("pipe", CONTAINER_PIPE, 50, 0);
	for (size_t i = 0; i < 2 * ARRAY_SIZE(tools); i++) {
		struct bytes packed;
		struct ran ran;

		NEED_PROGRAM(tools[i / 2]);
		shell("%s <%s >packed", tools[i / 2], i % 2 ? "pipe" : "file");
		packed = contents(scratch("packed"));
		((u8 *)packed.data)[packed.size - from_end[i / 2]] ^= 1;
		put_bytes("packed", packed);
		EXPECT_NE(0, shell("%s -t <packed", tools[i / 2]).status);
		ran = perfproof("script -G -F ip -i packed");
		EXPECT_LE(2, ran.status);
		EXPECT_HAS(ran.err, "fails its checksum");
		EXPECT_LACKS(ran.err, "faults");
	}
}

TEST(members_are_joined_and_padding_is_ignored)
{
	write_samples("file", CONTAINER_FILE, 50, 0);
	for (size_t i = 0; i < ARRAY_SIZE(tools); i++) {
		struct ran ran;

		NEED_PROGRAM(tools[i]);
		shell("(head -c 500 file | %s; tail -c +501 file | %s; head -c 512 /dev/zero) >packed",
		      tools[i], tools[i]);
		ran = perfproof("script -G -F ip --header -i packed");
		EXPECT_STATUS(ran, 0);
		EXPECT_HAS(ran.out, "hostname : made-up");
		EXPECT_HAS(squeezed(ran.out), "30 31 32");
	}
}

TEST(nothing_is_unpacked_to_a_temporary_file)
{
	write_samples("file", CONTAINER_FILE, 600, 8192);
	write_samples("pipe", CONTAINER_PIPE, 600, 8192);
	shell("gzip file pipe");
	for (int i = 0; i < 2; i++) {
		struct ran ran = shell("TMPDIR=/nonexistent %s script -G -F ip -i %s.gz",
				       perfproof_command(), i ? "pipe" : "file");

		EXPECT_STATUS(ran, 0);
		EXPECT_EQ(600, occurrences(ran.out, "\n"));
	}
}

TEST(a_copy_that_is_needed_and_does_not_fit_is_an_error)
{
	struct ran ran;

	write_samples("file", CONTAINER_FILE, 600, 8192);
	ran = shell("ulimit -f 1000; cat file | %s script -i -", perfproof_command());
	EXPECT_STATUS(ran, 2);
	EXPECT_HAS(ran.err, "cannot keep a temporary copy");
}

TEST(a_trace_is_decoded_from_a_compressed_file)
{
	const char *folder = fixture("arm64.etm");
	const char *plain =
		perfproof("script -i %s/plain/perf.data --symfs %s/symfs", folder, folder).out;

	shell("gzip <%s/plain/perf.data >trace.gz", folder);
	EXPECT_LT(100, occurrences(plain, "\n"));
	EXPECT_EQ(0, strcmp(plain, perfproof("script -i trace.gz --symfs %s/symfs", folder).out));
}

TEST_HARNESS_MAIN
