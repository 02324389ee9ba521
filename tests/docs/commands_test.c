// SPDX-License-Identifier: GPL-2.0
/*
 * Runs the commands of the README and the walk-throughs, as they stand there. Each page is one
 * shell on a terminal, in the home that stand-ins/set-up makes.
 *
 * In an indented block, "$ " begins a command, which may have a here-document up to END. It must
 * exit with 0, unless its comment is "# exits N". The lines after it must be in its output, in that
 * order. Padding, plurals and the value of a number play no part, and "..." stands for anything.
 */
#include "tests/unit.h"

#include <ctype.h>

#define INDENT "    "
#define PROMPT "$ "
#define MARK "@@ command"

struct shown_command {
	size_t line;
	struct text text, output;
};

struct page {
	ARRAY(struct shown_command) commands;
	size_t stray_line; /* of a block that does not begin with a command, or 0 */
};

static struct arena arena;

static struct page read_page(const char *name)
{
	const char *rest = (const char *)contents(printed("%s/%s", source_tree(), name)).data;
	struct shown_command *last = NULL;
	struct page page = { 0 };
	bool in_document = false;
	size_t number = 0;

	for (const char *line; number++, (line = take_line(&rest, &arena));) {
		bool is_indented = starts_with(line, INDENT);

		line += is_indented ? strlen(INDENT) : 0;
		if (in_document) {
			text_printf(&last->text, "%s\n", line);
			in_document = !same_string(line, "END");
		} else if (!is_indented) {
			last = NULL;
		} else if (starts_with(line, PROMPT)) {
			last = must(array_extend(&page.commands));
			*last = (struct shown_command){ .line = number };
			text_printf(&last->text, "%s\n", line + strlen(PROMPT));
			in_document = strstr(line, "<<'END'");
		} else if (last) {
			text_printf(&last->output, "%s\n", line);
		} else {
			page.stray_line = number;
		}
	}
	return page;
}

/* With one space for any padding, "N" for a number, and no plurals. */
static char *loosely(const char *text)
{
	struct text out = { 0 };

	for (text = squeezed(text); *text;) {
		size_t digits = strspn(text, "0123456789");

		if (digits)
			text_putc(&out, 'N');
		else if (*text != 's' || isalpha((u8)text[1]))
			text_putc(&out, *text);
		text += MAX(digits, (size_t)1);
	}
	return keep_text(&arena, &out);
}

/* The first piece of @shown that @output lacks, or NULL. */
static const char *missing_piece(const char *shown, const char *output)
{
	const char *rest = loosely(output);

	for (const char *line; (line = take_line(&shown, &arena));) {
		for (const char *dots; *line; line = *dots ? dots + strlen("...") : dots) {
			const char *piece;

			dots = strstr(line, "...") ? strstr(line, "...") : line + strlen(line);
			piece = loosely(printed("%.*s", (int)(dots - line), line));
			rest = strstr(rest, piece);
			if (!rest)
				return piece;
			rest += strlen(piece);
		}
	}
	return NULL;
}

/* What the terminal shows. After each command's output comes a line with the mark and its status.
 */
static char *run_page(struct page *page)
{
	struct text script = { 0 };

	text_puts(&script, "unset CACHE XDG_CACHE_HOME PERFPROOF KSRC UNWINDER O SANITIZE CFLAGS\n"
			   "PATH=~/bin:$PATH PAGER=cat\nexport PAGER\ncd ~/perfproof\n");
	array_for_each(command, &page->commands)
		text_printf(&script, "%secho \"" MARK " $?\"\n", text_string(&command->text));
	put_text("page.sh", keep_text(&arena, &script));
	return printed("%s", shell("SHELL=/bin/sh script -qec 'bash page.sh' /dev/null").out);
}

static int stated_status(const char *command)
{
	const char *comment = strstr(command, "# exits ");

	return comment ? (int)strtol(comment + strlen("# exits "), NULL, 10) : 0;
}

static void follow(struct __test_metadata *_metadata, const char *name)
{
	struct page page = read_page(name);
	char *output, *mark;

	if (is_emulated() || HOST_BIG_ENDIAN)
		SKIP(return,
			   "the manual's examples are those of a little-endian machine, unemulated");
	NEED_PROGRAM("git");
	NEED_PROGRAM("rsync");
	NEED_PROGRAM("script");
	EXPECT_EQ(0, page.stray_line);
	EXPECT_GE(page.commands.count, 3);
	EXPECT_STATUS(shell("'%1$s/tests/docs/stand-ins/set-up' '%1$s' '%2$s'", source_tree(),
			    built("")),
		      0);
	output = run_page(&page);
	array_for_each(command, &page.commands) {
		const char *text = text_string(&command->text), *missing;
		long status;

		mark = strstr(output, MARK);
		ASSERT_NE(NULL, mark)
		TH_LOG("%s:%zu: the shell ended: %s", name, command->line, squeezed(output));
		*mark = '\0';
		missing = missing_piece(text_string(&command->output), output);
		status = strtol(mark + strlen(MARK), &mark, 10);
		ASSERT_TRUE(status == stated_status(text) && !missing)
		TH_LOG("%s:%zu: status %ld, lacks \"%s\": %.2000s", name, command->line, status,
		       missing ? missing : "", squeezed(output));
		output = mark;
	}
}

TEST(readme)
{
	follow(_metadata, "README.md");
}

TEST(checking_a_patch)
{
	follow(_metadata, "docs/checking-a-patch.md");
}

TEST(reporting_a_defect)
{
	follow(_metadata, "docs/reporting-a-defect.md");
}

TEST(adding_a_test)
{
	follow(_metadata, "docs/adding-a-test.md");
}

TEST(adding_an_architecture)
{
	NEED_PROGRAM("aarch64-linux-gnu-gcc");
	NEED_PROGRAM("qemu-aarch64");
	follow(_metadata, "docs/adding-an-architecture.md");
}

TEST(what_only_stand_ins_have_done)
{
	SKIP(return,
		   "fetching and building perf, remaking fixtures and booting guests take too long; "
		   "see make check-bisect, fixtures and check-qemu");
}

TEST(shown_output_is_found_in_order_and_loosely)
{
	EXPECT_EQ(NULL, missing_piece("...\n  of 12 a\nb ... d\n", "x of   3 a\r\nb c d"));
	EXPECT_STREQ("a", missing_piece("b\na\n", "a b"));
	EXPECT_STREQ("N new", missing_piece("1 new\n", "none new"));
}

TEST_HARNESS_MAIN
