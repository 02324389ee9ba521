// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/fix/anchor.h"

#include <ctype.h>

#define BLANKS " \t"

static bool is_name_character(char c)
{
	return isalnum((u8)c) || c == '_';
}

/* Whether @name is what a line at the left margin declares: "int name(", "struct name {". */
static bool declares(const char *line, const char *name)
{
	size_t length = strlen(name), end = strcspn(line, "([{=");

	if (!is_name_character(line[0]) || !line[end])
		return false;
	while (end && isblank((u8)line[end - 1]))
		end--;
	if (end < length || strncmp(line + end - length, name, length) != 0)
		return false;
	return end == length || !is_name_character(line[end - length - 1]);
}

/* The line of the closing brace, or 0 if the declaration at @line has no body. */
static size_t end_of_body(const struct source_file *file, size_t line)
{
	bool in_body = false;

	for (; line < file->lines.count; line++) {
		const char *text = file->lines.at[line].text;
		bool in_macro = ends_with(file->lines.at[line - 1].text, "\\");

		if (in_body && text[0] == '}' && !in_macro)
			return line;
		if (!in_body && ends_with(text, ";"))
			return 0;
		if (strchr(text, '{'))
			in_body = true;
	}
	return 0;
}

/* A comment and a return type belong to the definition below them. */
static size_t start_of_definition(const struct source_file *file, size_t line)
{
	for (; line > 1; line--) {
		const char *above = file->lines.at[line - 1].text;

		if (!above[0] || above[0] == '}' || above[0] == '#' || ends_with(above, ";"))
			break;
	}
	return line;
}

size_t find_definition(const struct source_file *file, const char *name, struct line_range *range)
{
	size_t count = 0;

	for (size_t line = 1; line < file->lines.count; line++) {
		size_t last;

		if (!declares(file->lines.at[line].text, name))
			continue;
		last = end_of_body(file, line);
		if (!last)
			continue;
		range->first = start_of_definition(file, line);
		range->last = last;
		count++;
	}
	return count;
}

/* Where @pattern ends if @text begins with it, or NULL. */
static const char *match_here(const char *text, const char *pattern)
{
	while (*pattern) {
		if (isblank((u8)*pattern) && isblank((u8)*text)) {
			pattern += strspn(pattern, BLANKS);
			text += strspn(text, BLANKS);
		} else if (*pattern++ != *text++) {
			return NULL;
		}
	}
	return text;
}

bool find_pattern(const char *line, const char *pattern, struct match *match)
{
	for (match->start = line; *match->start; match->start++) {
		match->end = match_here(match->start, pattern);
		if (match->end)
			return true;
	}
	return false;
}

size_t find_lines(const struct source_file *file, struct line_range range, const char *pattern,
		  size_t *first)
{
	struct match match;
	size_t count = 0;

	for (size_t line = range.first; line <= range.last; line++) {
		if (!find_pattern(file->lines.at[line].text, pattern, &match))
			continue;
		if (count == 0)
			*first = line;
		count++;
	}
	return count;
}
