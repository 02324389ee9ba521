// SPDX-License-Identifier: GPL-2.0
/* A baseline as a file, and the verdict that it and the catalogue give a test. */
#include "harness/verdict/decide.h"
#include "tests/unit.h"

#define SUBJECT "version 2\nsubject 6.12 arm64 libdw\n"

static const struct test_case any_case;
static const struct test one_test = { .name = "a/b/le64", .c = &any_case };

static struct baseline baseline_of(const char *content)
{
	struct baseline baseline;
	struct pp_error error;

	(void)must(baseline_read(&baseline, put_text("baseline", content), &error) == 0);
	return baseline;
}

TEST(an_entry_is_written_as_it_was_read)
{
	const char *line =
		"test a/b/le64 fixture=00000000000000ff items=9 run=wrong ending=crash-SEGV "
		"extra=2 short=2-3:4,4:5 missing=9 wrong=6 defects=one,two explained\n";
	struct baseline baseline = baseline_of(printed(SUBJECT "%s", line));
	const struct baseline_entry *entry = must(baseline_find(&baseline, &one_test));
	struct text written = { 0 };

	EXPECT_EQ(4, marks_count(&entry->marks, GRADE_RIGHT));
	EXPECT_EQ(GRADE_SHORT, entry->marks.items.at[2].grade);
	EXPECT_EQ(4, entry->marks.items.at[2].reach);
	baseline_print_entry(&written, entry);
	EXPECT_STREQ(line, text_string(&written));
}

TEST(an_item_that_the_test_lacks_is_refused)
{
	static const char *const lists[] = { "0", "4", "3-2", "1:x", "1,,2" };

	for (size_t i = 0; i < ARRAY_SIZE(lists); i++) {
		const char *content = printed(SUBJECT "test t items=3 wrong=%s\n", lists[i]);
		struct pp_error error = { 0 };
		struct baseline baseline;

		EXPECT_EQ(-1, baseline_read(&baseline, put_text("baseline", content), &error));
		EXPECT_HAS(error.message,
			   printed(":3: cannot make sense of \"wrong=%s\"", lists[i]));
	}
}

static const char *chosen_for(unsigned int major, unsigned int minor, const char *arch)
{
	const struct identity subject = {
		.version = { .major = major, .minor = minor },
		.arch = arch,
		.unwinder = "libdw",
	};
	struct baseline chosen;
	struct pp_error error;

	(void)must(baseline_choose(&chosen, scratch("."), &subject, &error) == 0);
	return chosen.path ? last_component(chosen.path) : "none";
}

TEST(the_nearest_older_version_counts_before_the_architecture)
{
	put_text("a.baseline", "subject 6.1 s390x libdw\n");
	put_text("b.baseline", "subject 6.12 arm64 libdw\n");
	put_text("c.baseline", "subject 6.12 x86_64 libdw\n");
	EXPECT_STREQ("none", chosen_for(5, 10, "s390x"));
	EXPECT_STREQ("a.baseline", chosen_for(6, 9, "arm64"));
	EXPECT_STREQ("b.baseline", chosen_for(7, 0, "s390x"));
	EXPECT_STREQ("c.baseline", chosen_for(6, 12, "x86_64"));
}

/* Of a test with two items, of which the second is wrong by @defect; or unexplained, if NULL. */
static struct test_result decided(const struct policy *policy, const struct defect *defect)
{
	static const struct fact_item sample = { .kind = KIND_SAMPLE };
	static const struct difference wrong = {
		.how = DEVIATION_WRONG,
		.mark = 1,
		.expected_item = &sample,
	};
	struct explanation explanation = { .is_complete = defect,
					   .first_new = defect ? NULL : &wrong };
	struct test_result result = { .marks.digest = 1 };

	append(&result.marks.items, (struct mark){ .grade = GRADE_RIGHT });
	append(&result.marks.items, (struct mark){ .grade = GRADE_WRONG });
	if (defect)
		append(&explanation.defects, defect);
	decide_judged(&result, &one_test, policy, &(struct outcome){ 0 }, &explanation);
	return result;
}

static const struct defect a_defect = { .name = "defect" };
static const struct defect a_limit = { .name = "limit", .is_limit = true };

TEST(without_a_baseline_the_catalogue_decides)
{
	struct policy policy = { .baseline = &(struct baseline){ 0 } };

	EXPECT_EQ(VERDICT_NEW, decided(&policy, NULL).verdict);
	EXPECT_TRUE(decided(&policy, NULL).fails);
	EXPECT_EQ(VERDICT_KNOWN, decided(&policy, &a_defect).verdict);
	EXPECT_FALSE(decided(&policy, &a_defect).fails);
	policy.known_defects_fail = true;
	EXPECT_TRUE(decided(&policy, &a_defect).fails);
	EXPECT_EQ(VERDICT_LIMIT, decided(&policy, &a_limit).verdict);
	EXPECT_FALSE(decided(&policy, &a_limit).fails);
}

TEST(a_baseline_excuses_only_what_it_had)
{
	struct baseline same = baseline_of(
		SUBJECT "reason ours\nfor a/*\ntest a/b/le64 fixture=1 items=2 wrong=2\n");
	struct baseline other = baseline_of(SUBJECT "test a/b/le64 fixture=1 items=2 wrong=1\n");

	EXPECT_EQ(VERDICT_KNOWN, decided(&(struct policy){ .baseline = &same }, NULL).verdict);
	EXPECT_STREQ("ours", decided(&(struct policy){ .baseline = &same }, NULL).reason);
	/* A known defect that was not there before is a regression all the same. */
	EXPECT_EQ(VERDICT_NEW, decided(&(struct policy){ .baseline = &other }, &a_defect).verdict);
}

TEST(a_known_defect_hides_no_new_fault_in_the_same_items)
{
	struct baseline known = baseline_of(
		SUBJECT "test a/b/le64 fixture=1 items=2 wrong=2 defects=defect explained\n");
	struct baseline even_worse = baseline_of(
		SUBJECT "test a/b/le64 fixture=1 items=2 wrong=1-2 defects=defect explained\n");

	EXPECT_FALSE(decided(&(struct policy){ .baseline = &known }, &a_defect).fails);
	EXPECT_TRUE(decided(&(struct policy){ .baseline = &known }, &a_defect).is_explained);
	EXPECT_TRUE(decided(&(struct policy){ .baseline = &known }, NULL).change.worse);
	EXPECT_FALSE(decided(&(struct policy){ .baseline = &even_worse }, NULL).fails);
}

TEST_HARNESS_MAIN
