// SPDX-License-Identifier: GPL-2.0
/* What a subject can do is found by asking it and trying it. */
#include "tests/harness/subjects.h"
#include "tests/unit.h"

static const char *built_without(const char *options, const char *commands)
{
	return script_subject("perf", printed("perf version 99.0\\n%s", options), commands);
}

TEST(a_recording_says_what_it_takes_to_read_it)
{
	static const char *const needs[][2] = {
		{ "zstd", "container/compressed2/be64" },
		{ "zstd", "unwind/U13-reason/s390x" },
		{ "libtraceevent", "recorded/parity-report/s390x-tracepoint" },
		{ "libopencsd", "cs-etm/header" },
		{ "bpf", "header/bpf-btf/le64" },
	};

	for (size_t i = 0; i < ARRAY_SIZE(needs); i++) {
		const char *perf = built_without(printed("%s: [ OFF ]", needs[i][0]), "exit 1");
		struct ran ran = perfproof("check --perf %s %s", perf, needs[i][1]);

		EXPECT_STATUS(ran, 4);
		EXPECT_HAS(ran.out,
			   printed("# SKIP the subject was built without %s", needs[i][0]));
	}
}

TEST(a_feature_that_is_not_listed_is_lacking_only_if_the_subject_says_so)
{
	const char *refuses =
		built_without("", "echo 'CS ETM Trace: OpenCSD is not linked in' >&2; exit 1");

	EXPECT_STATUS(perfproof("check --perf %s cs-etm/calls", refuses), 4);
	EXPECT_STATUS(perfproof("check --perf %s cs-etm/calls",
				built_without("", "echo broken >&2; exit 1")),
		      1);
}

TEST(with_both_unwinders_the_one_that_runs_counts)
{
	static const char both[] = "libunwind: [ on  ]\\nlibdw-dwarf-unwind: [ on  ]";

	EXPECT_HAS(perfproof("check --perf %s attr/period/le64",
			     built_without(both, "echo 'unwind: access_mem addr' >&2"))
			   .out,
		   "unwinder: libdw\n");
	EXPECT_HAS(perfproof("check --perf %s attr/period/le64",
			     built_without(both, "echo 'unwind: find_proc_info dso' >&2"))
			   .out,
		   "unwinder: libunwind\n");
}

TEST(a_subject_gets_absolute_paths)
{
	const char *out;

	shell("ln -s %s share", built("share"));
	shell("TMPDIR=. %s check --share share --perf %s unwind/leaf/s390x", perfproof_command(),
	      built_without("", printed("printf '%%s\\n' \"$@\" >%s", scratch("arguments"))));
	out = shell("cat arguments").out;
	EXPECT_HAS(out, "\n-i\n/");
	EXPECT_HAS(out, "\n--symfs\n/");
}

TEST_HARNESS_MAIN
