// SPDX-License-Identifier: GPL-2.0
/* "evlist", "buildid-list" and the header, of synthetic recordings. The text is perf 7.2's. */
#include "tests/unit.h"

static const char *output(const char *command, const char *statements)
{
	return perfproof("%s -i %s 2>&1", command, recording("made", "be64", statements)).out;
}

#define EVENTS                                                          \
	"event name=a size=128 sample_period=99 freq=1 ids=1\n"         \
	"event name=b type=1 config=2 size=128 sample_period=5 ids=2\n" \
	"event name=c size=128 ids=3\n"                                 \
	"feature EVENT_DESC\n"                                          \
	"feature GROUP_DESC name=pair leader=0 members=2\n"

#define GROUP_TIP "# Tip: use 'perf evlist -g' to show group information\n"

TEST(events)
{
	EXPECT_STREQ("a\nb\nc\n" GROUP_TIP, output("evlist", EVENTS));
	EXPECT_STREQ("pair{a,b}\nc\n", output("evlist -g", EVENTS));
	EXPECT_STREQ("a: sample_freq=99\nb: sample_period=5\nc: sample_period=0\n" GROUP_TIP,
		     output("evlist -F", EVENTS));
	EXPECT_HAS(output("evlist -v", EVENTS),
		   "\nb: type: 1 (PERF_TYPE_SOFTWARE), size: 128, config: 0x2 "
		   "(PERF_COUNT_SW_PAGE_FAULTS), { sample_period, sample_freq }: 5\n");
	EXPECT_STATUS(perfproof("evlist -g -v -i made"), 2);
}

TEST(events_without_names)
{
	const char *events = "event size=128 exclude_guest=1\n"
			     "event size=128 type=1 exclude_kernel=1 exclude_hv=1\n"
			     "event size=128 config=0x700000001\n"
			     "event size=128 type=9 config=0x10\n"
			     "feature PMU_MAPPINGS type=7 name=cpu_atom\n";

	EXPECT_STREQ("cycles:H\ncpu-clock:u\ninstructions\nunknown event PMU=9 config=0x10\n",
		     output("evlist", events));
	EXPECT_HAS(output("evlist -v", events), "(cpu_atom/PERF_COUNT_HW_INSTRUCTIONS/)");
}

TEST(the_fields_of_tracepoints)
{
	const char *path = fixture("s390x/tracepoint/perf.data");

	EXPECT_HAS(perfproof("evlist --trace-fields -i %s", path).out,
		   "sched:sched_process_exec: trace_fields: filename,pid,old_pid\n");
	EXPECT_HAS(perfproof("evlist -i %s", path).out, "# Tip: use 'perf evlist --trace-fields'");
}

#define ID_A "aa00000000000000000000000000000000000001"
#define ID_B "bb00000000000000000000000000000000000002"
#define NO_ID "                                        "

#define SAMPLED                                                            \
	"event name=e size=128 sample_type=0x23\n"                         \
	"record MMAP misc=2 pid=7 start=0x1000 length=99 path=/z/leaf\n"   \
	"record MMAP misc=2 pid=7 start=0x2000 length=99 path=/m/caller\n" \
	"record MMAP misc=2 pid=7 start=0x3000 length=99 path=/a/idle\n"   \
	"record SAMPLE misc=2 pid=7 ip=0x1000 callchain=-512,0x1000,0x2000\n"

TEST(build_ids_of_the_header_and_of_hits)
{
	const char *statements = SAMPLED "feature BUILD_ID"
					 " misc=2 pid=-1 build_id=" ID_B " path=/z/leaf"
					 " misc=2 pid=-1 build_id=" ID_A " path=/a/idle\n";

	EXPECT_STREQ(ID_A " /a/idle\n" ID_B " /z/leaf\n", output("buildid-list", statements));
	EXPECT_STREQ(NO_ID " /m/caller\n" ID_B " /z/leaf\n", output("buildid-list -H", statements));
}

TEST(build_ids_in_the_maps_of_a_pipe)
{
	EXPECT_STREQ("aabb                                     /m/caller\n" NO_ID " /z/leaf\n",
		     output("buildid-list",
			    "write container=pipe\n"
			    "event name=e size=128 sample_type=0x23\n"
			    "record MMAP misc=2 pid=7 start=0x1000 length=99 path=/z/leaf\n"
			    "record MMAP2 misc=0x4002 pid=7 start=0x2000 length=99 prot=5 "
			    "build_id_size=2 build_id=aabb path=/m/caller\n"
			    "record SAMPLE misc=2 pid=7 ip=0x1000 callchain=-512,0x1000,0x2000\n"));
}

TEST(the_build_id_of_a_binary)
{
	NEED_PROGRAM("gcc");
	shell("echo 'int main(void) { return 0; }' | gcc -x c -Wl,--build-id=0x" ID_A
	      " -o binary -");
	EXPECT_STREQ(ID_A "\n", perfproof("buildid-list -i binary").out);
}

TEST(a_header_has_the_words_of_the_perf_that_wrote_it)
{
	const char *old = "event name=e type=1 size=128\nfeature EVENT_DESC\nfeature BPF_BTF\n";
	const char *newer = printed("%sfeature CLN_SIZE cache_line=64\n", old);

	EXPECT_HAS(output("script --header-only", old), "type = 1 (software)");
	EXPECT_LACKS(output("script --header-only", old), "empty");
	EXPECT_HAS(output("script --header-only", newer), "type = 1 (PERF_TYPE_SOFTWARE)");
	EXPECT_HAS(output("script --header-only", newer), "# btf info empty\n");
	EXPECT_HAS(output("script --header-only", newer), " CPU_DOMAIN_INFO E_MACHINE \n");
}

TEST_HARNESS_MAIN
