// SPDX-License-Identifier: GPL-2.0
/* The manual's links lead somewhere, and the README leads to every page. */
#include "tests/unit.h"

#include <ctype.h>
#include <unistd.h>

#include "util/paths.h"

static struct arena arena;

static const char *text_of(const char *path)
{
	return (const char *)contents(path).data;
}

static struct words pages(void)
{
	struct words paths = { 0 };

	words_add_paths(&paths, &arena, source_tree(), "docs/*.md");
	return paths;
}

/* As GitHub names the place of a heading. */
static const char *anchor_of(const char *heading)
{
	struct text anchor = { 0 };

	for (heading += strspn(heading, "# "); *heading; heading++) {
		if (*heading == ' ')
			text_putc(&anchor, '-');
		else if (isalnum((u8)*heading) || *heading == '-' || *heading == '_')
			text_putc(&anchor, (char)tolower((u8)*heading));
	}
	return keep_text(&arena, &anchor);
}

static bool leads_somewhere(const char *page, char *target)
{
	const char *file = strsep(&target, "#");
	const char *path = *file ? path_beside(&arena, page, file) : page, *rest;

	if (access(path, F_OK) != 0)
		return false;
	if (!target)
		return true;
	rest = text_of(path);
	for (const char *line; (line = take_line(&rest, &arena));)
		if (*line == '#' && same_string(anchor_of(line), target))
			return true;
	return false;
}

TEST(every_link_leads_somewhere)
{
	struct words all = pages();
	size_t count = 0;

	words_add_paths(&all, &arena, source_tree(), "README.md");
	array_for_each(page, &all.all) {
		for (const char *link = text_of(*page); (link = strstr(link, "]("));) {
			int length = (int)strcspn(link += strlen("]("), ")");

			count++;
			EXPECT_TRUE(starts_with(link, "https://") ||
				    leads_somewhere(*page, printed("%.*s", length, link)))
			TH_LOG("%s: %.*s", *page, length, link);
		}
	}
	EXPECT_GE(count, all.all.count);
}

TEST(the_index_has_every_page)
{
	const char *index =
		strstr(text_of(printed("%s/README.md", source_tree())), "\n## Manual\n");
	struct words all = pages();

	ASSERT_NE(NULL, index);
	EXPECT_GT(all.all.count, 0);
	array_for_each(page, &all.all)
		EXPECT_HAS(index, printed("](docs/%s)", last_component(*page)));
}

TEST_HARNESS_MAIN
