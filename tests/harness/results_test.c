// SPDX-License-Identifier: GPL-2.0
/* How the results read: in TAP, on a terminal, in JUnit and in the page. */
#include "harness/results/wrap.h"
#include "tests/harness/subjects.h"
#include "tests/unit.h"

/* The known defect shows only in the other byte order. */
#if HOST_BIG_ENDIAN
#define FOREIGN "le64"
#else
#define FOREIGN "be64"
#endif

#define TESTS "attr/precise-ip/" FOREIGN " unwind/leaf/s390x attr/period/le64"

/* It has one known defect of perf 7.2, and one new fault. */
static const char *faulty_perf(void)
{
	return perf_with_filter(
		"perf", "7.2",
		"sed 's/precise_ip = 1/precise_ip = 2/; s/chain6/other/'; echo it went badly >&2");
}

static size_t widest_line(const char *text)
{
	size_t widest = 0;

	while (*text) {
		size_t length = strcspn(text, "\r\n");

		widest = MAX(widest, length - (starts_with(text, "\033[K") ? strlen("\033[K") : 0));
		text += length + !!text[length];
	}
	return widest;
}

TEST(a_terminal_has_the_new_failures_and_then_each_defect)
{
	const char *out, *log;

	NEED_PROGRAM("script");
	out = shell("TMPDIR=. script -qc '%s check --perf %s " TESTS "' /dev/null",
		    perfproof_command(), faulty_perf())
		      .out;
	EXPECT_GE(80, widest_line(out));
	ASSERT_NE(NULL, strstr(out, "New failures: 1 test"));
	EXPECT_HAS(strstr(out, "New failures"), "stderr: it went badly");
	EXPECT_HAS(strstr(out, "New failures"), "precise-ip-swap  (since 6.1 or earlier; 1 test)");
	EXPECT_HAS(squeezed(out), "1 known defect, 1 new failure. Of 3 tests, 1 passed");
	EXPECT_HAS(out, "The whole log is in");
	log = shell("cat perfproof-*/results.tap").out;
	EXPECT_HAS(log, " # TODO precise-ip-swap\n");
	EXPECT_HAS(log, "# Totals: pass:1 fail:1 xfail:1 ");
}

TEST(the_page_is_in_the_same_order)
{
	const char *page;

	perfproof("check --perf %s --html r.html " TESTS, faulty_perf());
	page = strstr((const char *)contents(scratch("r.html")).data, "<h2>New failures</h2>");
	ASSERT_NE(NULL, page);
	EXPECT_HAS(page, "<h3>precise-ip-swap <small>since 6.1 or earlier</small>");
	EXPECT_HAS(page, "--baseline none endian/attr/precise-ip/" FOREIGN "</pre>");
	EXPECT_HAS(page, "<td class=\"failed\">0/1</td>");
}

TEST(changes_are_told_by_defect)
{
	perfproof("check --perf %s --save-baseline faulty " TESTS, faulty_perf());
	perfproof("check --save-baseline clean " TESTS);
	EXPECT_HAS(perfproof("check --baseline faulty " TESTS).out,
		   "\n# better: precise-ip-swap: 1 test,");
	EXPECT_HAS(perfproof("check --perf %s --baseline clean " TESTS, faulty_perf()).out,
		   "\n# worse: precise-ip-swap: 1 test, such as endian/attr/precise-ip/" FOREIGN
		   "\n# worse: new: 1 test,");
}

TEST(what_a_subject_prints_stays_text)
{
	struct ran ran = perfproof(
		"check --perf %s --junit r.xml --html r.html unwind/leaf/s390x",
		subject("evil",
			"sed 's/chain6/<script>\\&\\xff\\x1b\"#SKIP/'; printf 'a\\nok 2\\033' >&2"));
	const char *html = (const char *)contents(scratch("r.html")).data;

	EXPECT_EQ(1, occurrences(ran.out, "ok 1 ") + occurrences(ran.out, "\nok"));
	EXPECT_LACKS(ran.out, "\033");
	EXPECT_HAS(html, "&lt;script&gt;&amp;??&quot;");
	EXPECT_LACKS(html, "<script>");
	NEED_PROGRAM("xmllint");
	EXPECT_HAS(shell("xmllint --xpath 'string(//testcase/failure)' r.xml").out,
		   "<script>&??\"");
}

TEST(a_folded_command_still_works)
{
	const char *word = printed("%0150d", 7), *quoted = printed("a b%0100d c", 8);
	struct text out = { 0 };

	wrap_command(&out, 4, printed("printf '%%s,' first %s '%s' 'it'\\''s'", word, quoted));
	EXPECT_GE(80, widest_line(text_string(&out)));
	EXPECT_STREQ(printed("first,%s,%s,it's,", word, quoted),
		     shell("sh %s", put_text("pasted", text_string(&out))).out);
}

TEST_HARNESS_MAIN
