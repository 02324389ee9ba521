// SPDX-License-Identifier: GPL-2.0
/* A damaged recording gives every whole sample, one message and the exit status 3. */
#include <unistd.h>

#include "data/reader.h"
#include "tests/unit.h"

enum { SAMPLES = 20, SAMPLE_SIZE = 32 };

static const char *twenty_samples(const char *name, const char *form, const char *options)
{
	struct text statements = { 0 };

	text_printf(
		&statements,
		"write %s\nfeature HOSTNAME hostname=made-up\nevent name=e type=1 size=128 sample_period=1 sample_type=7\n",
		options);
	for (int i = 1; i <= SAMPLES; i++)
		text_printf(&statements, "record SAMPLE misc=2 ip=%d pid=7 tid=7 time=%d000\n", i,
			    i);
	return recording(name, form, text_string(&statements));
}

/* -1 if it cannot be opened. */
static long count_samples(const char *path, bool *damaged, u64 *first_offset)
{
	struct pp_error error;
	struct reader *reader = reader_open(path, IN_TIME_ORDER, &error);
	struct arena arena = { 0 };
	struct raw_record raw;
	struct record record;
	long count = 0;

	if (!reader)
		return -1;
	while (reader_next(reader, &record, &raw, &arena, &error) > 0) {
		if (record.type == RECORD_SAMPLE && !count++)
			*first_offset = raw.offset;
		chunk_release(raw.chunk);
	}
	*damaged = reader_check_damage(reader, &error) < 0;
	reader_close(reader);
	return count;
}

TEST(cut_at_every_offset)
{
	static const char *const shapes[][2] = { { "le64", "container=file" },
						 { "be32", "container=file" },
						 { "be64", "container=pipe" } };

	for (size_t i = 0; i < ARRAY_SIZE(shapes); i++) {
		const char *path = twenty_samples("whole", shapes[i][0], shapes[i][1]);
		bool is_pipe = i == 2, damaged;
		u64 start, ignored;

		ASSERT_EQ(SAMPLES, count_samples(path, &damaged, &start));
		ASSERT_FALSE(damaged);
		for (size_t size = contents(path).size; size--;) {
			long count;

			ASSERT_EQ(0, truncate(path, (off_t)size));
			count = count_samples(path, &damaged, &ignored);
			if (size < start) {
				ASSERT_GE(0, count);
				continue;
			}
			ASSERT_EQ(MIN((long)(size - start) / SAMPLE_SIZE, SAMPLES), count);
			/* Nothing in a pipe says where it should end. */
			ASSERT_EQ(!is_pipe || (size - start) % SAMPLE_SIZE, damaged);
		}
	}
}

static const char *patched(size_t offset, const char *bytes, size_t size, size_t length)
{
	struct bytes file = contents(twenty_samples("whole", "le64", "container=file"));
	u8 *data = (u8 *)file.data;

	memcpy(data + offset, bytes, size);
	return put_bytes("patched", (struct bytes){ data, length ? length : file.size });
}

/* After the header, and one attr with its section of ids. */
#define SAMPLE_AT(n) (104 + 144 + (n)*SAMPLE_SIZE)

TEST(cut_file_says_where)
{
	struct ran ran = perfproof("script -F ip -i %s", patched(0, "", 0, SAMPLE_AT(3) + 9));

	EXPECT_STATUS(ran, 3);
	EXPECT_STREQ("1 2 3", squeezed(ran.out));
	EXPECT_HAS(ran.err, "cut off at byte 353, inside a SAMPLE record; 3 samples were read");
	EXPECT_HAS(ran.err, "perfproof convert -i");
	EXPECT_EQ(1, occurrences(ran.err, "perfproof: "));
}

TEST(killed_recorder)
{
	struct ran ran =
		perfproof("script -F ip -i %s", patched(48, "\0\0\0\0", 4, SAMPLE_AT(SAMPLES)));

	EXPECT_STATUS(ran, 3);
	EXPECT_EQ(SAMPLES, occurrences(ran.out, "\n"));
	EXPECT_HAS(ran.err, "the recorder did not finish");
}

TEST(reading_resumes_after_damage)
{
	static const char zeros[SAMPLE_SIZE + 8], noise[] = "\xde\xad\xbe\xef\xde\xad\xbe\xef";
	struct ran ran =
		perfproof("script -F ip -i %s", patched(SAMPLE_AT(2), zeros, sizeof(zeros), 0));

	EXPECT_STATUS(ran, 3);
	EXPECT_STREQ("1 2 5 6 7 8 9 a b c d e f 10 11 12 13 14", squeezed(ran.out));
	EXPECT_HAS(ran.err,
		   "no record begins at byte 312 (type 0, size 0), so 64 bytes are passed");
	ran = perfproof("script -F ip -i %s", patched(SAMPLE_AT(18), noise, 8, 0));
	EXPECT_HAS(squeezed(ran.out), "11 12 14");
}

TEST(sizes_are_not_trusted)
{
	struct ran ran = perfproof("script -i %s", patched(32, "\0\0\0\0\0\0\0\x7f", 8, 0));

	EXPECT_STATUS(ran, 2);
	EXPECT_HAS(ran.err, "before the end of the event list");
	EXPECT_HAS(perfproof("script -i %s", patched(16, "\0\0\1", 3, 0)).err,
		   "attr size at byte 16");
}

TEST(compressed_copies)
{
	static const char *const tools[] = { "gzip", "xz", "zstd", "bzip2" };
	const char *whole = twenty_samples("whole", "be64", "container=file");
	const char *expected = perfproof("script -i whole").out;

	EXPECT_LE(20, occurrences(expected, "\n"));
	for (size_t i = 0; i < ARRAY_SIZE(tools); i++) {
		NEED_PROGRAM(tools[i]);
		shell("%s <%s >packed", tools[i], whole);
		EXPECT_STREQ(expected, perfproof("script -i packed").out);
		EXPECT_STREQ(expected,
			     shell("cat packed | %s script -i -", perfproof_command()).out);
	}
	shell("gzip <%s | head -c 60000 >cut.gz", fixture("s390x/dwarf/perf.data"));
	shell("truncate -s -9000 cut.gz");
	EXPECT_STATUS(perfproof("script -i cut.gz"), 3);
}

TEST(a_directory_that_lacks_a_file)
{
	struct ran ran;

	recording(
		"folder", "le64",
		"write threads=3\nevent name=e type=1 size=128 sample_type=6 sample_id_all=1\nrecord SAMPLE tid=3 time=1\nrecord SAMPLE tid=4 time=2\nrecord SAMPLE tid=5 time=3\n");
	shell("rm folder/data.0");
	ran = perfproof("script -F tid -i folder");
	EXPECT_STATUS(ran, 3);
	EXPECT_HAS(ran.err, "folder/data.0 is missing");
	EXPECT_STREQ("4 5", squeezed(ran.out));
}

TEST(script_text_is_named)
{
	twenty_samples("whole", "le64", "container=file");
	perfproof("script -i whole >text");
	EXPECT_HAS(perfproof("report -i text").err, "it is text that perf printed");
}

TEST(names_cannot_steer_a_terminal)
{
	const char *path = recording(
		"evil", "le64",
		"event name=e\033[2J type=1 size=128 sample_type=3\nrecord COMM pid=7 tid=7 comm=a\033]0;b\nrecord MMAP misc=2 pid=7 tid=7 start=0 length=99 path=/c\033[1m\x9b\xc2\x9b\nrecord SAMPLE misc=2 ip=9 pid=7 tid=7\n");
	static const char *const commands[] = {
		"script --header --show-mmap-events --show-task-events",
		"report",
		"report -D",
		"doctor",
		"export --to folded",
		"export --to csv"
	};

	for (size_t i = 0; i < ARRAY_SIZE(commands); i++) {
		struct ran ran = perfproof("%s -i %s 2>&1", commands[i], path);

		EXPECT_HAS(ran.out, "c?[1m");
		EXPECT_LACKS(ran.out, "\033");
		EXPECT_LACKS(ran.out, "\x9b");
	}
}

TEST(a_format_that_crashes_libtraceevent_is_left_out)
{
	static const char field[] = "parent_comm[";
	struct bytes file = contents(fixture("s390x/tracepoint/perf.data"));
	char *at = memmem(file.data, file.size, field, strlen(field));
	struct ran ran;

	ASSERT_NE(NULL, at);
	at[strlen(field)] = '\0';
	ran = perfproof("script -F event,trace -i %s", put_bytes("bad.data", file));
	EXPECT_STATUS(ran, 3);
	EXPECT_HAS(ran.err, "TRACING_DATA feature is damaged");
	EXPECT_HAS(ran.out, "[unknown format]");
	EXPECT_HAS(ran.out, "filename=/w/workload-fp");
}

TEST(formats_are_read_when_the_parent_ignores_its_children)
{
	struct ran ran = shell("timeout 60 env --ignore-signal=CHLD %s script -F event,trace -i %s",
			       perfproof_command(), fixture("s390x/tracepoint/perf.data"));

	EXPECT_STATUS(ran, 0);
	EXPECT_HAS(ran.out, "filename=/w/workload-fp");
}

TEST(a_record_that_cannot_be_decoded_says_why)
{
	static const char *const damages[][2] = {
		{ "SAMPLE identifier=3 tid=8", "has the id of no event" },
		{ "SAMPLE identifier=1 tid=8 cut=8", "is too short for its field" },
		{ "LOST lost=1 cut=8", "is too short for its field" },
	};

	for (size_t i = 0; i < ARRAY_SIZE(damages); i++) {
		struct ran ran = perfproof(
			"script -F tid -i %s",
			recording(
				"bad", "le64",
				printed("event name=a type=1 size=128 sample_type=0x10003 ids=1\nevent name=b type=1 size=128 sample_type=0x10003 ids=2\nrecord SAMPLE identifier=1 tid=7\nrecord %s\n",
					damages[i][0])));

		EXPECT_STATUS(ran, 3);
		EXPECT_STREQ("7", squeezed(ran.out));
		EXPECT_HAS(ran.err, damages[i][1]);
	}
}

TEST_HARNESS_MAIN
