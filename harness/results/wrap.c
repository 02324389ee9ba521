// SPDX-License-Identifier: LGPL-2.1-or-later
#include "harness/results/wrap.h"

#include "base/printable.h"

enum { LONGEST_HANGING_INDENT = 20 };

static void add_printable(struct text *out, const char *text, size_t length)
{
	char *copy = must(strndup(text, length));

	text_printable(out, copy);
	free(copy);
}

/* Bytes are counted, which are never fewer than the columns. A character is not cut in two. */
static size_t cut_at(const char *text, size_t room)
{
	size_t length = room;

	while (length > 1 && utf8_continues(text[length]))
		length--;
	return length;
}

static size_t fitting_part(const char *text, size_t room)
{
	if (strnlen(text, room + 1) <= room)
		return strlen(text);
	for (size_t length = room; length; length--)
		if (text[length] == ' ')
			return length;
	return cut_at(text, room);
}

void wrap_text(struct text *out, int indent, const char *label, const char *text)
{
	size_t column = (size_t)indent + strlen(label);

	text_fill(out, ' ', indent);
	text_puts(out, label);
	for (;;) {
		size_t length = fitting_part(text, TERMINAL_WIDTH - column);

		add_printable(out, text, length);
		text_putc(out, '\n');
		text += length + strspn(text + length, " ");
		if (!*text)
			return;
		column = MIN(column, LONGEST_HANGING_INDENT);
		text_fill(out, ' ', (long)column);
	}
}

/* The length of the first word, of which a space in single quotes is a part. */
static size_t word_length(const char *command)
{
	bool is_quoted = false;
	size_t length = 0;

	for (; command[length] && (is_quoted || command[length] != ' '); length++) {
		if (command[length] == '\\' && !is_quoted && command[length + 1])
			length++;
		else if (command[length] == '\'')
			is_quoted = !is_quoted;
	}
	return length;
}

/* A word longer than a line goes on at the start of the next. Quotes are closed around the break.
 */
static size_t add_word(struct text *out, const char *word, size_t length, size_t column)
{
	const size_t last_column = TERMINAL_WIDTH - strlen("' \\");
	bool is_quoted = false, is_escaped = false;

	for (size_t i = 0; i < length; i++, column++) {
		if (column >= last_column && !is_escaped && !utf8_continues(word[i])) {
			text_puts(out, is_quoted ? "'\\\n'" : "\\\n");
			column = is_quoted;
		}
		text_putc(out, word[i]);
		is_quoted ^= word[i] == '\'' && !is_escaped;
		is_escaped = word[i] == '\\' && !is_quoted && !is_escaped;
	}
	return column;
}

void wrap_command(struct text *out, int indent, const char *line)
{
	char *copy = make_printable(must(strdup(line)));
	const char *command = copy;
	const size_t last_column = TERMINAL_WIDTH - strlen("' \\");
	size_t column = (size_t)indent;

	text_fill(out, ' ', indent);
	for (bool is_first = true; *command; is_first = false) {
		size_t length = word_length(command);

		if (!is_first && column + 1 + length > last_column) {
			column = (size_t)indent + 2;
			text_puts(out, " \\\n");
			text_fill(out, ' ', (long)column);
		} else if (!is_first) {
			text_putc(out, ' ');
			column++;
		}
		column = add_word(out, command, length, column);
		command += length + strspn(command + length, " ");
	}
	free(copy);
	text_putc(out, '\n');
}
