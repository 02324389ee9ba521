// SPDX-License-Identifier: GPL-2.0
/* The C interface beyond samples and frames. The recordings are synthetic unless they are fixtures.
 */
#include <perfproof/header.h>
#include <perfproof/reading.h>
#include <perfproof/sample.h>

#include "base/text.h"
#include "data/abi.h"
#include "tests/unit.h"

static const char *const forms[] = { "le64", "be64", "be32" };

static struct pp_recording *opened(const char *path, const char *symfs, const char *itrace,
				   u64 flags)
{
	const struct pp_decoding decoding = { .size = sizeof(decoding),
					      .itrace = itrace,
					      .flags = flags };
	const struct pp_options options = { .size = sizeof(options), .symfs = symfs };
	struct pp_error error;
	struct pp_recording *recording = pp_open_decoding(path, &options, &decoding, &error);

	if (!recording) {
		fprintf(stderr, "%s\n", error.message);
		abort();
	}
	return recording;
}

static struct pp_recording *made_of(const char *form, const char *statements)
{
	return opened(recording("recording", form, statements), NULL, NULL, 0);
}

static bool was_built_with(const char *library)
{
	return strstr(perfproof("version --build-options").out, printed("%s: [ on", library));
}

TEST(the_header_and_its_events)
{
	for (size_t i = 0; i < ARRAY_SIZE(forms); i++) {
		struct pp_recording *r = made_of(
			forms[i],
			"event name=alone type=1 size=128 sample_type=0x41 ids=1\n"
			"event name=first type=4 config=0x1234 size=128 sample_period=99 freq=1 sample_type=0x41 ids=2,3\n"
			"event name=second type=1 size=128 sample_type=0x41 ids=4\n"
			"feature EVENT_DESC\n"
			"feature HOSTNAME hostname=box\n"
			"feature NRCPUS cpus_available=8 cpus_online=6\n"
			"feature GROUP_DESC name=pair leader=1 members=2\n"
			"feature BUILD_ID misc=0x8002 build_id=0102030405 build_id_size=5 path=/bin/a\n");
		const struct pp_header *header = pp_header(r);
		const struct pp_event *event = pp_event(r, 1);

		EXPECT_STREQ("box", header->hostname);
		EXPECT_EQ(NULL, header->os_release);
		EXPECT_EQ(6, header->cpus_online);
		EXPECT_EQ(*forms[i] == 'b', header->is_big_endian);
		EXPECT_EQ(3, header->nr_events);
		EXPECT_STREQ("first", event->name);
		EXPECT_EQ(0x1234, event->config);
		EXPECT_EQ(99, event->sample_period);
		EXPECT_TRUE(event->is_frequency);
		ASSERT_EQ(2, event->nr_ids);
		EXPECT_EQ(3, event->ids[1]);
		EXPECT_EQ(0, pp_event(r, 0)->leader);
		EXPECT_EQ(1, pp_event(r, 2)->leader);
		EXPECT_EQ(NULL, pp_event(r, 3));
		ASSERT_EQ(1, header->nr_files);
		EXPECT_STREQ("/bin/a", pp_file(r, 0)->path);
		EXPECT_EQ(5, pp_file(r, 0)->build_id[4]);
		EXPECT_EQ(NULL, pp_file(r, 1));
		pp_close(r);
	}
}

TEST(every_record_in_time_order)
{
	struct pp_recording *r = made_of(
		"be64",
		"event name=e type=1 size=128 sample_type=0x7 sample_id_all=1\n"
		"record SAMPLE misc=2 pid=8 tid=8 ip=0x1010 time=4\n"
		"record COMM pid=7 tid=7 comm=app id.time=1\n"
		"record MMAP misc=2 pid=7 tid=7 start=0x1000 length=0x2000 file_offset=0x3000 path=/gone id.time=2\n"
		"record FORK pid=8 tid=8 ppid=7 ptid=7 id.time=3\n"
		"record LOST lost=12 id.time=5\n");
	const struct pp_record *record;
	struct pp_error error;

	record = pp_next_record(r, &error);
	EXPECT_STREQ("COMM", record->type_name);
	EXPECT_STREQ("app", record->text);
	EXPECT_EQ(RECORD_COMM, ((const u8 *)record->data)[3]);
	EXPECT_EQ(record->size, ((const u8 *)record->data)[7]);
	EXPECT_EQ(NULL, pp_sample_fields(r));
	EXPECT_EQ(0x3000, pp_next_record(r, &error)->map->file_offset);
	record = pp_next_record(r, &error);
	EXPECT_EQ(8, record->pid);
	EXPECT_EQ(7, record->parent_tid);
	EXPECT_STREQ("app", pp_next_record(r, &error)->sample->comm);
	EXPECT_STREQ("/gone", pp_locate(r, 0x1020)->image);
	EXPECT_EQ(0x3010, pp_locate_frame(r, 0)->image_offset);
	EXPECT_FALSE(pp_locate_frame(r, 0)->has_linked_address);
	EXPECT_EQ(NULL, pp_locate(r, 0x9000)->image);
	EXPECT_EQ(NULL, pp_health(r));
	EXPECT_EQ(12, pp_next_record(r, &error)->lost);
	EXPECT_EQ(NULL, pp_frame(r, 0));

	EXPECT_EQ(NULL, pp_next_record(r, &error));
	EXPECT_EQ(PP_ERROR_NONE, error.kind);
	EXPECT_EQ(NULL, pp_health(r)->damage);
	EXPECT_EQ(12, pp_health(r)->lost);
	pp_close(r);
}

TEST(the_fields_of_a_sample)
{
	for (size_t i = 0; i < ARRAY_SIZE(forms); i++) {
		struct pp_recording *r = made_of(
			forms[i],
			"event name=e type=1 size=128 sample_type=0x1089c39 read_format=1 branch_sample_type=8 sample_regs_user=0x5\n"
			"record SAMPLE misc=1 ip=0x11 addr=0x22 value=33 time_enabled=44 callchain=-128,0x11 raw=01020304 "
			"from=0x55 to=0x66 mispred=1 cycles=300 branch_type=4 from=0x77 to=0x88 "
			"user_abi=2 user_regs=9,10 weight=0x0003000200000001 data_src=0x142 phys_addr=0x99\n");
		const struct pp_sample_fields *f;
		struct pp_error error;

		ASSERT_NE(NULL, pp_next(r, &error));
		f = pp_sample_fields(r);
		EXPECT_STREQ("11 22 99 142 1 2 3 44 1",
			     printed("%" PRIx64 " %" PRIx64 " %" PRIx64 " %" PRIx64 " %" PRIu64
				     " %u %u %" PRIu64 " %u",
				     f->ip, f->addr, f->phys_addr, f->data_src, f->weight,
				     f->weight2, f->weight3, f->time_enabled, f->cpu_mode));
		ASSERT_EQ(2, f->callchain_length);
		EXPECT_EQ(CONTEXT_KERNEL, f->callchain[0]);
		ASSERT_EQ(4, f->raw_size);
		EXPECT_EQ(0, memcmp(f->raw, "\1\2\3\4", 4));
		ASSERT_EQ(5, f->user_registers.mask);
		EXPECT_EQ(10, f->user_registers.values[1]);
		EXPECT_EQ(0, f->interrupt_registers.mask);
		EXPECT_EQ(33, pp_counter(r, 0)->value);
		EXPECT_EQ(NULL, pp_counter(r, 1));
		EXPECT_EQ(300, pp_branch(r, 0)->cycles);
		EXPECT_EQ(4, pp_branch(r, 0)->type);
		EXPECT_TRUE(pp_branch(r, 0)->is_mispredicted);
		EXPECT_EQ(0x88, pp_branch(r, 1)->to);
		EXPECT_EQ(NULL, pp_branch(r, 2));
		EXPECT_EQ(NULL, pp_spe_record(r));
		EXPECT_EQ(NULL, pp_tracepoint_field(r, 0));
		pp_close(r);
	}
}

TEST(why_a_recording_is_damaged)
{
	struct bytes whole = contents(recording(
		"whole", "le64",
		"event name=e type=1 size=128 sample_type=0x1\nrecord SAMPLE ip=1\nrecord SAMPLE ip=2\n"));
	size_t last = (size_t)((u8 *)memmem(whole.data, whole.size, "\x10\0\2\0\0\0\0\0\0\0", 10) -
			       whole.data);
	struct pp_recording *r =
		opened(put_bytes("cut", (struct bytes){ .data = whole.data, .size = last + 4 }),
		       NULL, NULL, 0);
	struct pp_error error;

	EXPECT_NE(NULL, pp_next(r, &error));
	EXPECT_EQ(NULL, pp_next(r, &error));
	EXPECT_EQ(PP_ERROR_DAMAGED, error.kind);
	EXPECT_HAS(pp_health(r)->damage, "cut off");
	pp_close(r);
}

TEST(what_a_later_release_may_ask_for_is_refused)
{
	const char *path = recording("recording", "le64", "event name=e type=1 size=128\n");
	struct {
		struct pp_decoding known;
		u64 later;
	} decoding = { .known.size = sizeof(decoding) };
	struct pp_error error;
	struct pp_recording *r = pp_open_decoding(path, NULL, &decoding.known, &error);

	EXPECT_NE(NULL, r);
	pp_close(r);
	decoding.later = 1;
	EXPECT_EQ(NULL, pp_open_decoding(path, NULL, &decoding.known, &error));
	EXPECT_HAS(error.message, "pp_decoding has a member");
	decoding.later = 0;
	decoding.known.flags = PP_DECODE_SPE << 1;
	EXPECT_EQ(NULL, pp_open_decoding(path, NULL, &decoding.known, &error));
	EXPECT_HAS(error.message, "pp_decoding.flags");
}

/* The expected text is libtraceevent's. */
TEST(the_fields_of_a_real_tracepoint)
{
	const char *path = printed("%s/tracepoint/perf.data", fixture("ppc32"));
	const char *expected =
		perfproof("script -i %s -F trace | grep -o 'next_comm=.* next_pid=[0-9]*'", path)
			.out;
	struct pp_recording *r;
	const char *found = "";
	struct pp_error error;

	if (!was_built_with("traceevent"))
		SKIP(return, "this build has no libtraceevent");
	for (r = opened(path, NULL, NULL, 0); pp_next(r, &error);) {
		const struct pp_field *field;

		for (size_t i = 0; (field = pp_tracepoint_field(r, i)); i++) {
			if (same_string(field->name, "next_comm") && field->kind == PP_FIELD_STRING)
				found = printed("%snext_comm=%.*s", found, (int)field->size,
						(const char *)field->data);
			if (same_string(field->name, "next_pid") && field->kind == PP_FIELD_SIGNED)
				found = printed("%s next_pid=%" PRIu64 "\n", found, field->number);
		}
	}
	EXPECT_HAS(expected, "next_comm=ksoftirqd/0");
	EXPECT_STREQ(expected, found);
	pp_close(r);
}

TEST(a_location_has_the_line_that_addr2line_gives)
{
	const char *symfs = printed("%s/symfs", fixture("x86_64"));
	struct pp_recording *r =
		opened(printed("%s/fp/perf.data", fixture("x86_64")), symfs, NULL, PP_DECODE_LINES);
	const char *addresses = "", *lines = "", *program = NULL;
	struct pp_error error;

	NEED_PROGRAM("addr2line");
	while (pp_next(r, &error)) {
		const struct pp_location *place = pp_locate(r, pp_sample_fields(r)->ip);

		if (!place->function || !ends_with(place->function, "_spin"))
			continue;
		ASSERT_TRUE(place->has_linked_address);
		addresses = printed("%s %" PRIx64, addresses, place->linked_address);
		lines = printed("%s%s\n", lines, place->line);
		program = printed("%s%s", symfs, place->image);
	}
	ASSERT_NE(NULL, program);
	EXPECT_STREQ(shell("addr2line -s -e %s %s | cut -d ' ' -f 1", program, addresses).out,
		     lines);
	pp_close(r);
}

/* "script" is judged against what the emulator executed. */
TEST(the_calls_in_a_coresight_trace)
{
	const char *symfs = printed("%s/symfs", fixture("arm64.etm"));
	const char *path = printed("%s/plain/perf.data", fixture("arm64.etm"));
	struct pp_recording *r = opened(path, symfs, "b", 0);
	struct text calls = { 0 };
	struct pp_error error;

	while (pp_next(r, &error)) {
		const struct pp_sample_fields *f = pp_sample_fields(r);

		ASSERT_TRUE(f->is_from_trace && pp_event(r, f->event)->is_synthesized);
		if (f->trace_flags == (PP_TRACE_BRANCH | PP_TRACE_CALL))
			text_printf(&calls, "%" PRIx64 " %" PRIx64 "\n", f->ip, f->addr);
	}
	ASSERT_GT(calls.size, 0);
	EXPECT_STREQ(
		perfproof(
			"script -i %s --symfs %s --itrace=b -F flags,ip,addr | awk '$1 == \"call\" { print $2, $4 }'",
			path, symfs)
			.out,
		text_string(&calls));
	EXPECT_EQ(0, pp_health(r)->trace_damage);
	text_free(&calls);
	pp_close(r);
}

TEST(the_records_of_an_spe_trace)
{
	const char *folder = printed("%s/plain", fixture("arm64.spe"));
	struct pp_recording *r =
		opened(printed("%s/perf.data", folder), NULL, "i1i", PP_DECODE_SPE);
	const struct pp_spe_record *spe;
	struct text found = { 0 };
	struct pp_error error;

	while (pp_next(r, &error) && (spe = pp_spe_record(r))) {
		ASSERT_TRUE(spe->packets & PP_SPE_TOTAL_LATENCY);
		ASSERT_EQ(spe->target != 0, (spe->packets & PP_SPE_TARGET) != 0);
		text_printf(&found,
			    "pc=%#" PRIx64 " events=%#" PRIx64 " total=%u issue=%u va=%#" PRIx64
			    "\n",
			    spe->pc, spe->events, spe->total_latency, spe->issue_latency,
			    spe->virtual_address);
	}
	ASSERT_GT(found.size, 0);
	EXPECT_STREQ(
		shell("grep -oE ' (pc|events|total|issue|va)=[0-9a-fx]*' %s/truth | xargs -n 5 | sort",
		      folder)
			.out,
		shell("sort %s", put_text("found", text_string(&found))).out);
	text_free(&found);
	pp_close(r);
}

/* The program is linked at 0x400000, and mapped elsewhere here. One branch leaves it. */
TEST(the_autofdo_example)
{
	const char *path = recording(
		"branches", "be64",
		"event name=e type=0 size=128 sample_type=0x803 branch_sample_type=8\n"
		"record MMAP misc=2 pid=7 tid=7 start=0x9000 length=0x1000 path=/w/traced\n"
		"record SAMPLE misc=2 pid=7 tid=7 ip=0x9208 from=0x9220 to=0x9200 from=0x9220 to=0x9200 from=0x9190 to=0x9210\n"
		"record SAMPLE misc=2 pid=7 tid=7 ip=0x5000 from=0x9230 to=0x5000 from=0x9220 to=0x9200\n");
	const char *symfs = printed("%s/symfs", fixture("arm64.etm"));

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
	SKIP(return, "the example would need the library's sanitiser");
#endif
	if (is_emulated())
		SKIP(return, "cc does not build for the emulated machine");
	NEED_PROGRAM("cc");
	EXPECT_STATUS(
		shell("cc -Wall -Wextra -Werror -I%s/lib/include %s/examples/autofdo.c %s -Wl,-rpath,%s -o autofdo",
		      source_tree(), source_tree(), built("libperfproof.so"), built("")),
		0);
	EXPECT_STREQ("3\n400200-400220:1\n400200-400230:1\n400210-400220:1\n"
		     "1\n400208:1\n"
		     "2\n400190->400210:1\n400220->400200:3\n",
		     shell("./autofdo %s traced %s", path, symfs).out);
	EXPECT_HAS(shell("./autofdo %s other %s", path, symfs).err, "no branch is in other");
	EXPECT_HAS(shell("./autofdo %s/plain/perf.data traced %s", fixture("arm64.etm"), symfs).out,
		   "\n40026c->4001b4:");
}

TEST_HARNESS_MAIN
