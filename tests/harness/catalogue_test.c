// SPDX-License-Identifier: GPL-2.0
/* The catalogue: what a signature explains, in which versions, and what it must not. */
#include <ctype.h>

#include "harness/catalogue/catalogue.h"
#include "tests/harness/subjects.h"
#include "tests/unit.h"

#define CLOCK "endian/attr/clock/be64"
#define SWAPS_CLOCK "sed 's/clockid = 16909060/clockid = 67305985/'"

static const char entry_start[] = "kind defect\nsays Made up.\nplace a.c f\ntests a\n";

static struct ran judge(const char *version, const char *filter, const char *tests)
{
	return perfproof("check --perf %s %s", perf_with_filter("perf", version, filter), tests);
}

TEST(a_perf_that_was_never_seen_has_its_defects_named)
{
	static const char *const versions[] = { "7.2.13", "4.19", "6.6.1-patched", "8.0", "" };

	if (HOST_BIG_ENDIAN)
		SKIP(return, "the test needs a foreign recording");
	for (size_t i = 0; i < ARRAY_SIZE(versions); i++) {
		struct ran ran = judge(versions[i], SWAPS_CLOCK, CLOCK);

		EXPECT_STATUS(ran, 0);
		EXPECT_HAS(ran.out, " # TODO attr-swap\n");
		EXPECT_HAS(ran.out, "\n# defect attr-swap (since 6.1 or earlier; 1 test): ");
	}
	EXPECT_STATUS(judge("7.2", SWAPS_CLOCK, "--baseline none " CLOCK), 1);
	EXPECT_HAS(judge("7.2", SWAPS_CLOCK, "--baseline none " CLOCK).out,
		   " # known defect attr-swap\n");
}

TEST(a_signature_is_as_narrow_as_its_cause)
{
	EXPECT_STATUS(judge("7.2", "sed 's/clockid = 16909060/clockid = 5/'", CLOCK), 1);
	EXPECT_STATUS(judge("7.2", SWAPS_CLOCK " | sed s/twin/other/", CLOCK), 1);
	EXPECT_STATUS(judge("7.2", SWAPS_CLOCK "; kill -SEGV $$", CLOCK), 1);
	EXPECT_STATUS(judge("7.2", SWAPS_CLOCK, HOST_BIG_ENDIAN ? CLOCK : "endian/attr/clock/le64"),
		      1);
}

TEST(a_defect_that_the_version_should_not_have_is_new)
{
	const char *filter = "sed 's/r1:/BX:/'", *test = "endian/sample/user-registers/le64";
	struct ran ran = judge("6.12", filter, test);

	EXPECT_STATUS(ran, 1);
	EXPECT_HAS(ran.out,
		   "# this looks like host-register-names, which this version should not have");
	EXPECT_STATUS(judge("7.2", filter, test), 0);
}

TEST(a_limit_is_a_skip_and_never_a_wrong_value)
{
	const char *test = "endian/attr/size-192/le64";
	struct ran ran = judge("7.2", "sed d; echo incompatible file format >&2; exit 255",
			       printed("--baseline none --require endian %s", test));

	EXPECT_STATUS(ran, 0);
	EXPECT_HAS(ran.out, " # SKIP limit larger-attr\n");
	EXPECT_STATUS(judge("7.2", "tr 3 4; echo incompatible file format >&2; exit 255", test), 1);
	EXPECT_STATUS(judge("7.2", "sed d; exit 255", test), 1);
}

TEST(versions_between_those_examined_may_have_it)
{
	static const struct {
		struct version version;
		bool may_have_it;
	} expected[] = { { { 5, 10 }, false }, { { 6, 1 }, false }, { { 6, 6 }, true },
			 { { 6, 12 }, true },  { { 7, 0 }, true },  { { 7, 2 }, false },
			 { { 7, 3 }, false },  { { 0, 0 }, true } };
	struct catalogue catalogue;
	struct pp_error error;

	put_text("mine/a/defect",
		 printed("%slacks 7.2 6.1\nhas 6.12\nsignature how=wrong\n", entry_start));
	ASSERT_EQ(0, catalogue_read(&catalogue, scratch("mine"), &error));
	for (size_t i = 0; i < ARRAY_SIZE(expected); i++)
		EXPECT_EQ(expected[i].may_have_it,
			  defect_may_be_in(catalogue.defects.at, expected[i].version));
	EXPECT_STREQ("new after 6.1, gone by 7.2",
		     defect_history(catalogue.defects.at, &catalogue.arena));
}

TEST(one_defect_may_lose_an_item_where_another_adds_one)
{
	const char *perf = perf_with_filter("perf", "7.2", "sed s/2222/9999/");

	put_text("mine/tests/t/a.case",
		 "version 2\nfixtures le64\nrun script -F ip\nexpect truth values\n"
		 "event name=cpu-clock type=1 size=128 sample_period=1 sample_type=0x3\n"
		 "record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x1111\n"
		 "record SAMPLE misc=2 pid=5000007 tid=5000007 ip=0x2222\n");
	put_text("mine/defects/loses/defect",
		 printed("%shas 7.2\nsignature how=missing expected.ip=0x2222\n", entry_start));
	EXPECT_STATUS(perfproof("check --share mine --perf %s", perf), 1);
	put_text("mine/defects/adds/defect",
		 printed("%shas 7.2\nsignature how=extra got.ip=0x8888\n", entry_start));
	EXPECT_STATUS(perfproof("check --share mine --perf %s", perf), 1);
	put_text("mine/defects/adds/defect",
		 printed("%shas 7.2\nsignature how=extra got.ip=0x9999\n", entry_start));
	EXPECT_HAS(perfproof("check --share mine --perf %s", perf).out, " # TODO loses adds\n");
}

TEST(a_mistake_in_an_entry_is_named)
{
	static const char *const mistakes[][2] = {
		{ "has 7.2\nsignature how=wrong colour=red\n",
		  "defect:6: there is no key \"colour\"" },
		{ "has 7.2\nsignature fact=cpu\n", "each signature needs \"how=\"" },
		{ "has 7.2\nsignature how=*\n", "each signature needs \"how=\"" },
		{ "has 7.2\nkind limit\nsignature how=wrong\n", "a limit can only be" },
		{ "has 6.1-7.2\n", "defect:5: list each version" },
		{ "has 7.2\nsignature how=wrong foreign!=true\n",
		  "defect:6: foreign is yes|no, not \"true\"" },
		{ "has 7.2\nsignature how=wrong fact=cpu, got=0\n", "defect:6: put only spaces" },
		{ "has 7.2\nsignature how=wrong attr>big\n", "defect:6: a number must follow" },
		{ "has new\n", "defect:5: expected versions" },
		{ "signature how=wrong\n", "an entry needs" },
	};

	for (size_t i = 0; i < ARRAY_SIZE(mistakes); i++) {
		put_text("mine/defects/a/defect", printed("%s%s", entry_start, mistakes[i][0]));
		EXPECT_HAS(perfproof("defects --share mine").err, mistakes[i][1]);
	}
}

TEST(versions_may_be_typed_or_pasted)
{
	put_text(
		"mine/defects/a/defect",
		printed("%shas\u00a05.10,6.1, 6.12\u00a07.2-rc1\u00a0\n\u00a0\nsignature how=wrong\n",
			entry_start));
	EXPECT_HAS(perfproof("defects --share mine").out, "| 5.10, 6.1, 6.12, 7.2 |");
}

TEST(each_entry_names_tests_that_exist)
{
	struct catalogue catalogue;
	struct text patterns = { 0 };
	struct pp_error error;

	ASSERT_EQ(0, catalogue_read(&catalogue, built("share/defects"), &error));
	EXPECT_LT(20, catalogue.defects.count);
	array_for_each(defect, &catalogue.defects)
		array_for_each(pattern, &defect->tests.all)
			if (!isdigit(**pattern)) /* a guest's tests exist once it has run */
				text_printf(&patterns, " '%s'", *pattern);
	EXPECT_STATUS(perfproof("check --list %s", text_string(&patterns)), 0);
	EXPECT_HAS(perfproof("check --list --defect attr-swap").out, CLOCK);
	EXPECT_LACKS(perfproof("check --list --defect attr-swap").out, "unwind/");
}

TEST(the_page_of_faults_is_not_stale)
{
	EXPECT_STATUS(perfproof("defects | diff %s/docs/faults.md - >&2", source_tree()), 0);
}

TEST_HARNESS_MAIN
