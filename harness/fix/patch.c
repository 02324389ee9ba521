// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/fix/patch.h"

#include <ctype.h>

#include "harness/fix/anchor.h"

/* The unchanged lines on each side of a change, as git shows by default. */
enum { CONTEXT = 3 };

void print_commit_message(struct text *out, const struct fix *fix)
{
	text_printf(out, "%s\n\n", fix->subject);
	text_add(out, fix->explanation.data, fix->explanation.size);
}

/* The first edited line from @line on, or the number of lines if there is none. */
static size_t next_edited(const struct source_file *file, size_t line)
{
	while (line < file->lines.count && !is_edited(&file->lines.at[line]))
		line++;
	return line;
}

/* The lines that the hunk beginning with the @edited one shows. Hunks never touch or overlap. */
static struct line_range hunk_range(const struct source_file *file, size_t edited)
{
	/* A line that only has others added after it is the first line of their context. */
	size_t before = file->lines.at[edited].removed ? CONTEXT : CONTEXT - 1;
	size_t count = file->lines.count;
	struct line_range range = { .first = edited > before ? edited - before : 0 };

	for (;;) {
		size_t next = next_edited(file, edited + 1);

		if (next == count || next - edited > 2 * CONTEXT + 1)
			break;
		edited = next;
	}
	range.last = edited + CONTEXT < count ? edited + CONTEXT : count - 1;
	return range;
}

/* The nearest line above that begins a definition, which git also puts in a hunk's header. */
static const char *heading(const struct source_file *file, size_t line)
{
	while (line-- > 1)
		if (isalpha((u8)file->lines.at[line].text[0]))
			return file->lines.at[line].text;
	return NULL;
}

/* In a run of changes, all that is removed comes before all that is added. */
static void print_lines(struct text *out, const struct source_file *file, struct line_range range)
{
	size_t pending = range.first; /* the first line whose additions are not printed yet */

	for (size_t i = range.first; i <= range.last; i++) {
		const struct source_line *line = &file->lines.at[i];
		char mark = line->removed ? '-' : ' ';

		if (i > 0)
			text_printf(out, "%c%s\n", mark, line->text);
		if (i < range.last && line[1].removed)
			continue;
		for (; pending <= i; pending++)
			array_for_each(text, &file->lines.at[pending].added)
				text_printf(out, "+%s\n", *text);
	}
}

/* *@growth is how many lines the file has gained in the hunks so far. */
static void print_hunk(struct text *out, const struct source_file *file, struct line_range range,
		       long *growth)
{
	long start = range.first ? (long)range.first : 1;
	long old_count = (long)range.last - start + 1, new_count = old_count;
	const char *title = heading(file, range.first);

	for (size_t i = range.first; i <= range.last; i++)
		new_count += (long)file->lines.at[i].added.count - file->lines.at[i].removed;
	text_printf(out, "@@ -%ld,%ld +%ld,%ld @@", start, old_count, start + *growth, new_count);
	if (title)
		text_printf(out, " %s", title);
	text_putc(out, '\n');
	*growth += new_count - old_count;

	print_lines(out, file, range);
}

static void print_file(struct text *out, const struct source_file *file)
{
	size_t edited = next_edited(file, 0);
	long growth = 0;

	if (edited == file->lines.count)
		return;
	text_printf(out, "diff --git a/%s b/%s\n", file->path, file->path);
	text_printf(out, "--- a/%s\n+++ b/%s\n", file->path, file->path);
	while (edited < file->lines.count) {
		struct line_range range = hunk_range(file, edited);

		print_hunk(out, file, range, &growth);
		edited = next_edited(file, range.last + 1);
	}
}

void print_patch(struct text *out, const struct fix *fix, const struct tree *tree, size_t number,
		 size_t total)
{
	if (number > 1)
		text_putc(out, '\n');
	if (total > 1)
		text_printf(out, "Subject: [PATCH %zu/%zu] ", number, total);
	else
		text_puts(out, "Subject: [PATCH] ");
	print_commit_message(out, fix);
	text_puts(out, "---\n");
	array_for_each(file, &tree->files)
		print_file(out, *file);
}
