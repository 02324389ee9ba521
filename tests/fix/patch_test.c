// SPDX-License-Identifier: GPL-2.0
/* perfproof patch, on a small made-up tree. git and patch(1) judge the diffs that it prints. */
#include "tests/unit.h"

#define SOURCE_PATH "linux/tools/perf/a.c"
#define HEAD "version 1\nsubject perf a: Mend it\n> Why.\n>\n>   Indented.\nfile tools/perf/a.c\n"

static const char source[] = "#include <a.h>\n"
			     "\n"
			     "static int one(int x);\n"
			     "\n"
			     "/* About one(). */\n"
			     "static int\n"
			     "one(int x)\n"
			     "{\n"
			     "#define TWICE(y) do { \\\n"
			     "} while (0)\n"
			     "\tif (x)\n"
			     "\t\treturn 1;\n"
			     "\tx  =\t2;\n"
			     "\treturn 1;\n"
			     "}\n"
			     "\n"
			     "static int someone(void)\n"
			     "{\n"
			     "\treturn one(3);\n"
			     "}\n"
			     "\n"
			     "static int table[SIZE] = {\n"
			     "\t4,\n"
			     "};\n";

static const char *source_now(void)
{
	return (const char *)contents(scratch(SOURCE_PATH)).data;
}

static void put_fix(const char *name, const char *text)
{
	put_text(printed("share/defects/%s/fix", name), text);
}

static struct ran run_patch(const char *arguments)
{
	return perfproof("patch --share share -C linux %s", arguments);
}

static struct ran try_fix(const char *text, const char *options)
{
	put_text(SOURCE_PATH, source);
	put_fix("mine", text);
	return run_patch(printed("%s mine", options));
}

/* The source, with the first @old in it replaced by @new. */
static const char *source_with(const char *old, const char *new)
{
	const char *at = strstr(source, old);

	return printed("%.*s%s%s", (int)(at - source), source, new, at + strlen(old));
}

/* What the edits make of the source, if --apply, git and patch all agree on that. */
static const char *result_of(const char *edits)
{
	static const char *const appliers[] = { "git apply", "patch -p1 --fuzz=0" };
	const char *fix = printed(HEAD "%s", edits), *applied;
	struct ran ran = try_fix(fix, "--apply");

	if (ran.status != 0)
		return ran.err;
	applied = source_now();
	for (size_t i = 0; i < ARRAY_SIZE(appliers); i++) {
		put_text("mine.patch", try_fix(fix, "").out);
		ran = shell("cd linux && git init -q && %s <../mine.patch", appliers[i]);
		if (ran.status != 0 || strstr(ran.out, "offset") ||
		    !same_string(source_now(), applied))
			return printed("%s disagrees: %s%s", appliers[i], ran.out, ran.err);
	}
	return applied;
}

TEST(each_kind_of_edit_lands_where_it_says)
{
	const struct {
		const char *edits, *old, *new;
	} rows[] = {
		{ "before <a.h>\n+top\n", "#include", "top\n#include" },
		{ "in table\nafter };\n+end\n", "};\n", "};\nend\n" },
		{ "above one\n+new\n+\n", "/* About", "new\n\n/* About" },
		{ "in one\nafter x = 2\n+\ty();\n", "2;\n", "2;\n\ty();\n" },
		{ "in one\nafter if (x)\nthrough return\n+z\n", "\tx  =", "z\n\tx  =" },
		{ "in one\nreplace if (x)\nthrough return\n", "\tif (x)\n\t\treturn 1;\n", "" },
		{ "in one\nbelow x = 2\nchange 1\n+x\n", "return 1;\n}", "return x;\n}" },
		{ "in someone\nreplace return\n+a\n+b\n", "\treturn one(3);", "a\nb" },
		{ "in one\nchange x = 2\n+x++\n", "x  =\t2", "x++" },
	};

	NEED_PROGRAM("git");
	NEED_PROGRAM("patch");
	for (size_t i = 0; i < ARRAY_SIZE(rows); i++)
		EXPECT_STREQ(source_with(rows[i].old, rows[i].new), result_of(rows[i].edits));
}

/* Two edits at every distance, so that their hunks are joined, adjacent and apart. */
TEST(hunks_apply_at_any_distance)
{
	static const char *const lines[] = { "About", "TWICE",	 "while",  "if (x)",
					     "x = 2", "someone", "one(3)", "4," };

	NEED_PROGRAM("git");
	NEED_PROGRAM("patch");
	for (size_t i = 0; i < ARRAY_SIZE(lines); i++) {
		EXPECT_HAS(result_of(printed("after <a.h>\n+A\nreplace %s\n+B\n", lines[i])),
			   "<a.h>\nA\n");
		EXPECT_HAS(result_of(printed("replace one(int x);\nafter %s\n+B\n", lines[i])),
			   "\nB\n");
	}
}

TEST(a_patch_has_the_message_and_no_author_and_changes_nothing)
{
	struct ran ran = try_fix(HEAD "in someone\nchange 3\n+5\n", "");

	EXPECT_STATUS(ran, 0);
	EXPECT_STREQ("Subject: [PATCH] perf a: Mend it\n\nWhy.\n\n  Indented.\n---\n"
		     "diff --git a/tools/perf/a.c b/tools/perf/a.c\n"
		     "--- a/tools/perf/a.c\n+++ b/tools/perf/a.c\n"
		     "@@ -16,7 +16,7 @@ one(int x)\n \n static int someone(void)\n {\n"
		     "-\treturn one(3);\n+\treturn one(5);\n }\n \n static int table[SIZE] = {\n",
		     ran.out);
	EXPECT_HAS(
		try_fix(HEAD "in one\nreplace x = 2\nthrough return\n+y\n+\treturn 1;\n", "").out,
		"\n-\tx  =\t2;\n+y\n \treturn 1;\n");
	EXPECT_STREQ(source, source_now());
	EXPECT_STREQ("perf a: Mend it\n\nWhy.\n\n  Indented.\n", run_patch("--message mine").out);
	EXPECT_STREQ("mine perf a: Mend it", squeezed(run_patch("--list").out));
}

TEST(a_fix_that_does_not_fit_says_why_and_changes_nothing)
{
	const struct {
		const char *edits, *message;
	} rows[] = {
		{ "in gone\nafter x\n+y\n",
		  "mine/fix:10: the anchor no longer matches: \"gone\" is in tools/perf/a.c 0 times" },
		{ "in one\nafter one(3)\n+y\n", "\"one(3)\" is in one 0 times" },
		{ "in one\nafter return\n+y\n", "\"return\" is in one 2 times" },
		{ "in one\nreplace x = 2\nthrough one(3)\n", "the lines that follow 0 times" },
		{ "in one\nbelow x = 2\nafter if\n+y\n", "the lines that follow 0 times" },
		{ "replace 4,\nreplace 4,\n", "an earlier edit has changed line 23" },
		{ "file tools/perf/gone.c\nafter x\n+y\n", "gone.c: No such file" },
	};

	for (size_t i = 0; i < ARRAY_SIZE(rows); i++) {
		const char *fix = printed(HEAD "after <a.h>\n+fits\n%s", rows[i].edits);
		struct ran ran = try_fix(fix, "--apply");

		EXPECT_STATUS(ran, 1);
		EXPECT_HAS(ran.err, rows[i].message);
		EXPECT_STREQ(source, source_now());
		EXPECT_STREQ("", try_fix(fix, "").out);
	}
}

TEST(a_fix_is_not_made_twice)
{
	struct ran again;

	EXPECT_STATUS(try_fix(HEAD "in one\nafter x = 2\n+\ty();\n", "--apply"), 0);
	again = run_patch("--apply mine");
	EXPECT_STATUS(again, 1);
	EXPECT_HAS(again.err, "has this fix already");
	EXPECT_EQ(1, occurrences(source_now(), "y();"));
}

TEST(needed_fixes_come_first_and_once)
{
	const char *fix = HEAD "needs base\nafter <a.h>\n+second\n";
	struct ran ran;

	put_fix("base", HEAD "after <a.h>\n+first\n");
	ran = try_fix(fix, "base");
	EXPECT_HAS(ran.out, "[PATCH 2/2]");
	EXPECT_HAS(ran.out, " #include <a.h>\n+second\n first\n");
	EXPECT_HAS(try_fix(fix, "").out, "[PATCH 2/2]");
	EXPECT_LACKS(try_fix(fix, "--without base").out, "first");

	EXPECT_STATUS(run_patch("--apply base"), 0);
	EXPECT_HAS(run_patch("mine").out, "[PATCH] ");

	put_fix("base", HEAD "needs mine\nafter <a.h>\n+first\n");
	ran = try_fix(fix, "");
	EXPECT_STATUS(ran, 2);
	EXPECT_HAS(ran.err, "needs a fix that needs it");
}

TEST(a_malformed_fix_is_refused_with_its_line)
{
	const struct {
		const char *text, *message;
	} rows[] = {
		{ "", "a fix begins with \"version 1\"" },
		{ "version 2\n", "fix:1: this is version 2" },
		{ "version 1\nafter x\n", "fix:2: an edit needs a \"file\"" },
		{ HEAD, "a fix needs a subject, an explanation and an edit" },
		{ HEAD "subject again\n", "fix:7: this is a second subject" },
		{ HEAD "+x\n", "fix:7: this line belongs to no edit" },
		{ HEAD "after\n", "fix:7: nothing follows \"after\"" },
		{ HEAD "after x\n", "fix:7: \"after\" has no \"+\" line" },
		{ HEAD "change x\n+a\n+b\n", "fix:7: \"change\" takes exactly one" },
		{ HEAD "before x\nthrough y\n", "fix:8: \"through\" belongs" },
		{ HEAD "delete x\n", "fix:7: there is no statement \"delete\"" },
		{ HEAD "file ../outside\n", "fix:7: \"../outside\" is not a plain path" },
		{ HEAD "file /outside\n", "fix:7: \"/outside\" is not a plain path" },
		{ HEAD "needs gone\nreplace 4,\n", "there is no fix for \"gone\"" },
	};

	for (size_t i = 0; i < ARRAY_SIZE(rows); i++) {
		struct ran ran = try_fix(rows[i].text, "");

		EXPECT_STATUS(ran, 2);
		EXPECT_HAS(ran.err, rows[i].message);
	}
}

TEST(a_fix_saved_by_another_editor_is_the_same)
{
	EXPECT_STATUS(try_fix("\xef\xbb\xbfVersion 1\r\n\r\nSubject s\r\n> w\r\n# note\r\n"
			      "FILE tools/perf/a.c\r\nAfter\u00a04,\r\n+\t5,",
			      "--apply"),
		      0);
	EXPECT_STREQ(source_with("4,\n", "4,\n\t5,\n"), source_now());
}

TEST(source_that_would_be_mangled_is_refused)
{
	put_fix("mine", HEAD "after a\n+b\n");
	put_text(SOURCE_PATH, "a\r\n");
	EXPECT_HAS(run_patch("--apply mine").err, "carriage returns");
	put_text(SOURCE_PATH, "a");
	EXPECT_HAS(run_patch("--apply mine").err, "does not end with a line feed");
	EXPECT_STREQ("a", source_now());
}

TEST(wrong_usage_is_refused)
{
	put_fix("mine", HEAD "replace 4,\n");
	EXPECT_HAS(perfproof("patch --share share mine").err, "has no tools/perf");
	EXPECT_HAS(run_patch("").err, "name a defect");
	EXPECT_HAS(run_patch("--apply --message mine").err, "only one of");
}

TEST(every_catalogued_fix_is_well_formed)
{
	struct ran ran = perfproof("patch --share '%s' --list", source_tree());

	EXPECT_STATUS(ran, 0);
	EXPECT_HAS(ran.out, "stale-dwfl");
}

TEST_HARNESS_MAIN
